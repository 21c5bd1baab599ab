package dev.cloche.spi.wasm;

import java.util.Arrays;

/**
 * An instance's whole state at one moment. Immutable.
 *
 * @param memoryBytes the size of the memory
 * @param contents the start of the memory; the rest is zeros
 */
@SuppressWarnings("ArrayRecordComponent")
public record Snapshot(int memoryBytes, byte[] contents, Registers registers) {
  /** What a guest in this state counts against its memory cap. */
  public long footprintBytes() {
    return memoryBytes + Tables.bytesOf(registers.tables());
  }

  /** Makes a range of {@code memory} equal to this snapshot's. */
  void copyTo(byte[] memory, int from, int to) {
    int stored = Math.max(from, Math.min(to, contents.length));
    if (from < stored) {
      System.arraycopy(contents, from, memory, from, stored - from);
    }
    Arrays.fill(memory, stored, to, (byte) 0);
  }
}
