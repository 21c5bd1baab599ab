package dev.cloche.spi.wasm;

/** The way into a compiled module. Implementations are generated, and have no state. */
public interface Code {
  /** Calls a function, and returns the bits of its first result, or 0 if it has none. */
  long invoke(int reference, long[] arguments, int signature, int stackBytes, Instance instance);

  /**
   * The quick way in from another module, for a function of up to four numbers. Only linkable
   * modules have it.
   *
   * @param type the {@link Layout.Signature#shortCode} that the caller expects
   */
  default long call(
      long a, long b, long c, long d, int reference, int type, int stackBytes, Instance instance) {
    throw TableOps.badCallee(reference);
  }
}
