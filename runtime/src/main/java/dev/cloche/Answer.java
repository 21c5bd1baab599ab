package dev.cloche;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * The caller's answer to a {@link Pending} call.
 *
 * @param error the message of the {@code Refusal} that the program gets in place of a value
 */
public record Answer(String id, @Nullable Object value, @Nullable String error) {
  /** Checks that it is a value or an error, and not both. */
  public Answer {
    requireNonNull(id, "id");
    if (value != null && error != null) {
      throw new InvalidJobException("answers", "may have a value or an error, and not both");
    }
  }
}
