package dev.cloche;

import static java.util.Objects.requireNonNull;

/**
 * Thrown by a handler or an interceptor to refuse a host call. The guest can catch it, and sees its
 * message.
 */
public final class RefusalException extends RuntimeException {
  private final HostCall.Outcome outcome;

  /** Takes a message that tells a model what to change, and holds nothing secret. */
  public RefusalException(String message) {
    this(message, HostCall.Outcome.REFUSED);
  }

  private RefusalException(String message, HostCall.Outcome outcome) {
    super(requireNonNull(message, "message"));
    this.outcome = outcome;
  }

  /**
   * Returns a refusal to go on with work that may have had effects, which is recorded as failed.
   */
  public static RefusalException partway(String message) {
    return new RefusalException(message, HostCall.Outcome.FAILED);
  }

  /** Returns how the host call is recorded. */
  public HostCall.Outcome outcome() {
    return outcome;
  }
}
