package dev.cloche.containers.spi;

import dev.cloche.ContainerException;

/**
 * How one kind of engine's failures are told to callers, who never see the engine's own words.
 *
 * @param subject begins a sentence, such as "The cluster"
 * @param whenSilent the message for an engine that has not answered
 */
public record Outage(String subject, String whenSilent) {
  /** Logs a failure and says what it means, unless that has been said. */
  public ContainerException explain(Throwable failure, boolean hasAnswered) {
    if (failure instanceof ContainerException known) {
      return known;
    }
    if (Thread.currentThread().isInterrupted()) {
      return new ContainerException(
          ContainerException.Reason.REFUSED, "The calling thread was interrupted.");
    }
    System.getLogger("dev.cloche")
        .log(
            hasAnswered ? System.Logger.Level.WARNING : System.Logger.Level.DEBUG,
            subject + " failed",
            failure);
    return new ContainerException(
        ContainerException.Reason.UNAVAILABLE,
        hasAnswered
            ? subject + " refused, or the container has ended; the host's log has the cause."
            : whenSilent);
  }
}
