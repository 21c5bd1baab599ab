package dev.cloche.python.internal;

/**
 * The module keeps nothing below 1,024, so the host notes there what must last as long as the
 * guest's own state. The guest can write there too, so all of it is hostile.
 */
final class LowMemory {
  /** The functions that start and resume a call. */
  static final int ENTRIES = 512;

  // The callbacks that the prelude has registered, or 0.
  static final int ON_OS_ERROR = 600;
  static final int ON_TICK = 604;

  /** The bits in which the mask of new files' modes differs from the usual. */
  static final int MASK_CHANGE = 608;

  /** Where the C library keeps the standard and the daylight name of the local zone. */
  static final int ZONE_NAMES = 612;

  /** The arguments of a call. */
  static final int SCRATCH = 640;

  /** The value of {@code TZ} that is in force, with a NUL after it. */
  static final int ZONE = 704;

  static final int MAX_ZONE_BYTES = 100;

  private LowMemory() {}
}
