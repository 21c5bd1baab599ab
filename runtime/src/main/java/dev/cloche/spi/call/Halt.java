package dev.cloche.spi.call;

import dev.cloche.GuestError;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Status;
import dev.cloche.spi.support.Units;

/** Ends a call at once, from wherever the guest is. No guest can catch it. */
public final class Halt extends RuntimeException {
  /** The most things that a call may display. */
  public static final int MAX_DISPLAYS = 1000;

  private final transient Outcome outcome;

  /** Ends the call with the given outcome. */
  public Halt(Outcome outcome) {
    super(outcome.error() == null ? "exit" : outcome.error().message(), null, false, false);
    this.outcome = outcome;
  }

  /** A limit was reached. The message tells a model what to change. */
  public static Halt limit(Limit limit, String message) {
    return new Halt(
        Outcome.stopped(
            Status.LIMIT_EXCEEDED, new GuestError("LimitExceeded", message, null, null, limit)));
  }

  /** The limit on computing was reached. */
  public static Halt computedTooLong(Limits limits) {
    return limit(
        Limit.COMPUTE,
        "The program computed for more than "
            + Units.time(limits.compute())
            + ". Look for an endless loop, or do less work.");
  }

  /** The limit on host calls was reached. */
  public static Halt tooManyHostCalls(long limit) {
    return limit(
        Limit.HOST_CALLS,
        "The program made more than " + limit + " host calls. Ask for more in each.");
  }

  /** The cap on memory was reached. */
  public static Halt outOfMemory(long capBytes) {
    return limit(
        Limit.MEMORY,
        "The program needs more than "
            + Units.bytes(capBytes)
            + " of memory. Keep less data at once.");
  }

  /** The cap on what is displayed was reached. */
  public static Halt displayedTooMuch(long capBytes) {
    return limit(
        Limit.VALUE,
        "The program displayed more than %s or %d things. Display less, or save files."
            .formatted(Units.bytes(capBytes), MAX_DISPLAYS));
  }

  /** The cap on files was reached. */
  public static Halt tooManyFileBytes(long capBytes) {
    return limit(
        Limit.FILES,
        "The files hold more than "
            + Units.bytes(capBytes)
            + ". Write less, or delete what is no longer needed.");
  }

  /** There are more files than any call may have. */
  public static Halt tooManyFiles() {
    return limit(
        Limit.FILES,
        "There are more than " + JobFiles.MAX_ENTRIES + " files and folders. Make fewer.");
  }

  /** The guest asked for something that only a real system has. */
  public static Halt needsContainer(String what) {
    return stop(
        Status.NEEDS_CONTAINER,
        "NeedsContainer",
        what + " needs a container: an isolate cannot start processes.");
  }

  /** The host has no room for the call just now. */
  public static Halt overloaded(String message) {
    return stop(Status.OVERLOADED, "Overloaded", message);
  }

  /** The caller gave up. */
  public static Halt cancelled() {
    return cancelled("The call was cancelled.");
  }

  /** What the call belongs to has ended. */
  public static Halt cancelled(String message) {
    return stop(Status.CANCELLED, "Cancelled", message);
  }

  /** The guest exited, as a process would. */
  public static Halt exit(int code) {
    return new Halt(Outcome.exited(code));
  }

  private static Halt stop(Status status, String name, String message) {
    return new Halt(Outcome.stopped(status, GuestError.of(name, message)));
  }

  /** How the call ends. */
  public Outcome outcome() {
    return outcome;
  }
}
