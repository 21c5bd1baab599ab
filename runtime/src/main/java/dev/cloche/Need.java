package dev.cloche;

import java.util.Locale;

/** Something that only a container has. A job with any need runs in one, which has them all. */
public enum Need {
  /** A real file system. */
  FILESYSTEM,
  /** Other processes. */
  PROCESSES,
  /** Packages with native code, or a package manager. */
  PACKAGES;

  /** Returns the name used in JSON, such as {@code packages}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
