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
  /** The size of the memory, the tables and the links. */
  public long footprintBytes() {
    return memoryBytes + registers.footprintBytes();
  }

  private static final byte[] ZEROS = new byte[4096];

  /** The first address of a range at which {@code memory} differs from this, or else its end. */
  int firstDifference(byte[] memory, int from, int to) {
    for (int at = from; at < to; ) {
      boolean isStored = at < contents.length;
      int span = Math.min(to - at, isStored ? contents.length - at : ZEROS.length);
      int other = isStored ? at : 0;
      int same =
          Arrays.mismatch(memory, at, at + span, isStored ? contents : ZEROS, other, other + span);
      if (same >= 0) {
        return at + same;
      }
      at += span;
    }
    return to;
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
