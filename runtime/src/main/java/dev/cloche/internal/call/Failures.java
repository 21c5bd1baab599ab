package dev.cloche.internal.call;

import dev.cloche.ContainerException;
import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.support.ValueException;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;

/** Turns whatever ended a call into its outcome. */
public final class Failures {
  private Failures() {}

  /** What is nobody's fault but Cloche's is logged, and shows the caller nothing. */
  public static Outcome outcomeOf(Throwable end, String callId) {
    if (end instanceof Halt halt) {
      return halt.outcome();
    }
    if (end instanceof Trap || end instanceof Thrown) {
      return Outcome.stopped(
          Status.ERROR, GuestError.of("Trap", "The program crashed: " + end.getMessage() + "."));
    }
    if (end instanceof ValueException) {
      return Outcome.failed(GuestError.of("ValueError", "The value " + end.getMessage() + "."));
    }
    if (end instanceof ContainerException) {
      return Outcome.stopped(
          Status.ERROR, GuestError.of("ContainerError", String.valueOf(end.getMessage())));
    }
    if (end instanceof OutOfMemoryError) {
      return Halt.overloaded("The host is out of memory. Try again.").outcome();
    }
    System.getLogger("dev.cloche")
        .log(System.Logger.Level.ERROR, "Call " + callId + " failed inside Cloche", end);
    return Outcome.stopped(
        Status.INTERNAL_ERROR,
        GuestError.of("InternalError", "Cloche failed; the host's log has the cause."));
  }
}
