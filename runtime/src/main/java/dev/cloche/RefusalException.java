package dev.cloche;

import static java.util.Objects.requireNonNull;

/**
 * Thrown by a handler or an interceptor to refuse a host call. The guest can catch it, and sees its
 * message.
 */
public class RefusalException extends RuntimeException {
  /** Takes a message that tells a model what to change, and holds nothing secret. */
  public RefusalException(String message) {
    super(requireNonNull(message, "message"));
  }
}
