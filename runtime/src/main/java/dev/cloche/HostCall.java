package dev.cloche;

import java.time.Duration;
import java.util.Locale;

/**
 * One call that a guest made to a binding. Its arguments are not kept.
 *
 * @param name the function, such as {@code orders.find}
 * @param duration from the guest's request to the answer, or to the end of the job
 */
public record HostCall(String name, Duration duration, Outcome outcome) {
  /** How a host call ended. Later releases may add values. */
  public enum Outcome {
    /** The handler answered. */
    OK,
    /** There is no such function, or its arguments were wrong. No handler ran. */
    INVALID,
    /** A handler or an interceptor refused it. */
    REFUSED,
    /**
     * The handler threw, or its answer could not be given to the guest. It may have had effects.
     */
    FAILED,
    /** The job ended while the handler ran. It may have had effects. */
    CANCELLED,
    /** The job ended before the handler began. */
    NOT_STARTED,
    /** The caller is to answer it, and has not yet. */
    PENDING;

    /** Returns the name used in JSON, such as {@code not_started}. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
