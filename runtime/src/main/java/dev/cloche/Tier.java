package dev.cloche;

import java.util.Locale;

/** Where a call ran. Later releases may add values. */
public enum Tier {
  /** In a WebAssembly isolate, inside the JVM. */
  ISOLATE,
  /** In a container. */
  CONTAINER;

  /** Returns the name used in JSON, such as {@code isolate}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
