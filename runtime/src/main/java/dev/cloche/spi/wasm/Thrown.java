package dev.cloche.spi.wasm;

/**
 * A WebAssembly exception in flight, and the only type that generated code catches. Its tag and
 * payload are in the {@link Instance}, so throwing allocates nothing.
 */
@SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace and no state.
public final class Thrown extends RuntimeException {
  static final Thrown INSTANCE = new Thrown();

  private Thrown() {
    super("uncaught WebAssembly exception", null, false, false);
  }
}
