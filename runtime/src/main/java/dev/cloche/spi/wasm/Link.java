package dev.cloche.spi.wasm;

/**
 * A side module in one instance. Nothing writes to the array, so instances share it.
 *
 * @param memoryBase where its static data starts
 * @param globals its globals, and then the functions that it found when it was linked
 */
@SuppressWarnings("ArrayRecordComponent")
public record Link(SideModule module, int memoryBase, long[] globals) {}
