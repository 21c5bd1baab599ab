package dev.cloche.internal.job;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.function.Supplier;

/**
 * Where a job's standard input comes from.
 *
 * @param isRepeatable whether a second run would read the same
 */
public record Stdin(Supplier<InputStream> source, boolean isRepeatable) {
  static final Stdin EMPTY = of(new byte[0]);

  /** Takes bytes that nothing writes to. */
  public static Stdin of(byte[] bytes) {
    return new Stdin(() -> new ByteArrayInputStream(bytes), true);
  }

  /** Takes a stream, which all of the job's runs share. */
  public static Stdin of(InputStream stream) {
    return new Stdin(() -> stream, false);
  }
}
