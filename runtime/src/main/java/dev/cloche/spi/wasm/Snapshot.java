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

  /** Reads 64 bits. */
  long longAt(int address) {
    if (address <= contents.length - Long.BYTES) {
      return (long) MemoryOps.LONG.get(contents, address);
    }
    long bits = 0;
    for (int at = contents.length - 1; at >= address; at--) {
      bits = bits << Byte.SIZE | (contents[at] & 0xFF);
    }
    return bits;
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
