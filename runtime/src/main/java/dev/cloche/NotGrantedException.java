package dev.cloche;

/**
 * A tenant asked for a container, and has not been {@linkplain Quotas#maxContainers granted} any.
 */
public final class NotGrantedException extends RuntimeException {
  /** Takes a message that says what is not granted. */
  public NotGrantedException(String message) {
    super(message);
  }
}
