package dev.cloche.spi.wasm;

import java.util.BitSet;
import java.util.List;

/**
 * All of an instance's state but its memory. Nothing writes to these arrays, so instances share
 * them.
 *
 * @param stackPointer the C stack pointer, if the compiler was told which global that is
 * @param droppedSegments data segments first, then element segments
 * @param exceptions the tag and payload behind each exnref
 * @param links the side modules, in the order of their linking
 */
@SuppressWarnings("ArrayRecordComponent")
public record Registers(
    long[] globals,
    int stackPointer,
    List<int[]> tables,
    BitSet droppedSegments,
    List<List<Long>> exceptions,
    List<Link> links) {
  /** What they count against a guest's memory cap. */
  long footprintBytes() {
    return Tables.bytesOf(tables) + Links.bytesOf(links);
  }

  /** The heap that they take beyond what they share with others. */
  long heapBytesBeyond(Registers shared) {
    long bytes = 0;
    for (int i = 0; i < tables.size(); i++) {
      bytes +=
          tables.get(i) == shared.tables.get(i) ? 0 : (long) Integer.BYTES * tables.get(i).length;
    }
    for (int i = 0; i < links.size(); i++) {
      boolean isShared =
          i < shared.links.size() && links.get(i).globals() == shared.links.get(i).globals();
      bytes += isShared ? 0 : Links.bytesOf(links.get(i));
    }
    return bytes;
  }
}
