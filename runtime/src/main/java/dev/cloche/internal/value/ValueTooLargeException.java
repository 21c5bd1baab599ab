package dev.cloche.internal.value;

import dev.cloche.spi.support.Units;
import dev.cloche.spi.support.ValueException;

/** A value is longer as JSON than it may be. */
public final class ValueTooLargeException extends ValueException {
  ValueTooLargeException(long maxBytes) {
    super("is larger than " + Units.bytes(maxBytes) + " as JSON");
  }
}
