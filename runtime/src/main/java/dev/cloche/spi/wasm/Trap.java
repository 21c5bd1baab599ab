package dev.cloche.spi.wasm;

/** A WebAssembly trap. It ends the call: no guest handler matches it. */
public final class Trap extends RuntimeException {
  /** Takes the specification's wording for the fault. */
  public Trap(String message) {
    super(message, null, false, false);
  }

  /** An access outside the guest's memory. */
  public static Trap outOfBoundsMemory() {
    return new Trap("out of bounds memory access");
  }

  /** An access outside one of the guest's tables. */
  public static Trap outOfBoundsTable() {
    return new Trap("out of bounds table access");
  }
}
