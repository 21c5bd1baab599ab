package dev.cloche;

/**
 * A session was given an answer that it does not wait for, such as one that it has taken already.
 */
public final class NotPendingException extends IllegalStateException {
  /** Takes a message that names the answer. */
  public NotPendingException(String message) {
    super(message);
  }
}
