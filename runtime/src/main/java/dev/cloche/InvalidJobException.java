package dev.cloche;

import org.jspecify.annotations.Nullable;

/** A job cannot run as it is. No guest has run. */
public final class InvalidJobException extends IllegalArgumentException {
  private final String field;

  /** Takes the field at fault, and what is wrong with it. */
  public InvalidJobException(String field, @Nullable String problem) {
    super(field + ": " + problem);
    this.field = field;
  }

  /** Returns the field at fault as JSON names it, such as {@code limits.memoryBytes}. */
  public String field() {
    return field;
  }
}
