package dev.cloche;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A call of a tool that a {@linkplain Status#SUSPENDED suspended} program waits for.
 *
 * @param id names it in its {@link Answer}, and is never used again
 * @param name the tool's
 * @param arguments the object that the program passed, as {@link Result#value()} describes. For a
 *     tool with no schema that was passed anything else, the list of what it was passed
 */
public record Pending(String id, String name, Object arguments) {
  /** Returns the answer that gives the program a value. */
  public Answer answer(@Nullable Object value) {
    return new Answer(id, value, null);
  }

  /** Returns the answer that throws a {@code Refusal} in the program. */
  public Answer refuse(String message) {
    return new Answer(id, null, requireNonNull(message, "message"));
  }
}
