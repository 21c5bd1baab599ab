package dev.cloche.bindings.internal;

/** The check that every cap's setter makes. */
public final class Caps {
  private Caps() {}

  /** Throws {@link IllegalArgumentException} unless the cap is at least 1. */
  public static void checkPositive(long cap, String name) {
    if (cap < 1) {
      throw new IllegalArgumentException(name + " must be at least 1, but is " + cap);
    }
  }
}
