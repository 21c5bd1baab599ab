package dev.cloche.services.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a guest has passed to a {@link Service}. Each accessor refuses a value of another kind. */
public record Arguments(List<?> values) {
  /** Text. */
  public String text(int index) {
    return as(String.class, index);
  }

  /** Bytes. */
  public byte[] bytes(int index) {
    return as(byte[].class, index);
  }

  /** Any number. */
  public Number number(int index) {
    return as(Number.class, index);
  }

  /** An integer within bounds, which has a name for the message if it is not. */
  public int integer(int index, String name, int min, int max) {
    if (get(index) instanceof Integer value && value >= min && value <= max) {
      return value;
    }
    throw new IllegalArgumentException(name + " must be an integer from " + min + " to " + max);
  }

  /** Whether it is {@code true}. */
  public boolean flag(int index) {
    return Boolean.TRUE.equals(get(index));
  }

  /** A list. */
  public Arguments list(int index) {
    return new Arguments(as(List.class, index));
  }

  /** Anything, or null if it was left out. */
  public @Nullable Object get(int index) {
    return index < values.size() ? values.get(index) : null;
  }

  private <T> T as(Class<T> kind, int index) {
    Object value = get(index);
    if (kind.isInstance(value)) {
      return kind.cast(value);
    }
    throw new IllegalArgumentException("argument " + (index + 1) + " is of the wrong kind");
  }
}
