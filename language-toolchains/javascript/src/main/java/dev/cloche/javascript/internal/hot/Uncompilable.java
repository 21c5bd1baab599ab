package dev.cloche.javascript.internal.hot;

/**
 * A function that is left to the interpreter: it is too large, or is not what QuickJS would make.
 */
final class Uncompilable extends RuntimeException {
  private Uncompilable(String reason) {
    super(reason);
  }

  static void unless(boolean isFine, String reason) {
    if (!isFine) {
      throw new Uncompilable(reason);
    }
  }
}
