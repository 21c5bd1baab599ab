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
 */
@SuppressWarnings("ArrayRecordComponent")
public record Registers(
    long[] globals,
    int stackPointer,
    List<int[]> tables,
    BitSet droppedSegments,
    List<List<Long>> exceptions) {}
