package dev.cloche.compiler.internal.load;

/** The global that is the C stack pointer, where it starts, and the addresses that it may hold. */
public record StackArea(int global, int low, int start, int high) {}
