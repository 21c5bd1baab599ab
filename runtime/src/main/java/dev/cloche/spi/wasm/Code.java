package dev.cloche.spi.wasm;

/** The way into a compiled module. Implementations are generated, and have no state. */
public interface Code {
  /** Calls a function, and returns the bits of its first result, or 0 if it has none. */
  long invoke(int reference, long[] arguments, int signature, int stackBytes, Instance instance);
}
