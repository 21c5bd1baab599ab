package dev.cloche.spi.support;

import java.time.Duration;

/** Quantities as messages give them. */
public final class Units {
  private Units() {}

  /** Such as {@code 64 MiB}, or {@code 1500 bytes} where no larger unit is exact. */
  public static String bytes(long count) {
    if (count != 0 && count % (1 << 20) == 0) {
      return (count >> 20) + " MiB";
    }
    return count != 0 && count % 1024 == 0 ? (count >> 10) + " KiB" : count + " bytes";
  }

  /** Such as {@code 5 s} or {@code 250 ms}. */
  public static String time(Duration duration) {
    long millis = duration.toMillis();
    return millis != 0 && millis % 1000 == 0 ? millis / 1000 + " s" : millis + " ms";
  }
}
