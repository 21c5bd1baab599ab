package dev.cloche.spi.call;

import dev.cloche.GuestError;
import dev.cloche.Status;
import org.jspecify.annotations.Nullable;

/** How a call ended: the part of a {@link dev.cloche.Result} that is not bookkeeping. */
public record Outcome(
    Status status, Value value, @Nullable Integer exitCode, @Nullable GuestError error) {

  /** The program ran to its end. */
  public static Outcome ok(Value value) {
    return new Outcome(Status.OK, value, 0, null);
  }

  /** The program ended with an uncaught error. */
  public static Outcome failed(GuestError error) {
    return new Outcome(Status.ERROR, Value.NULL, 1, error);
  }

  /** The program exited by itself. */
  public static Outcome exited(int code) {
    if (code == 0) {
      return ok(Value.NULL);
    }
    var error = GuestError.of("Exit", "The program exited with code " + code + ".");
    return new Outcome(Status.ERROR, Value.NULL, code, error);
  }

  /** The program waits for its caller. The value is the list of what it waits for. */
  public static Outcome suspended(Value pending) {
    return new Outcome(Status.SUSPENDED, pending, null, null);
  }

  /** Something other than the program ended the call. */
  public static Outcome stopped(Status status, GuestError error) {
    return new Outcome(status, Value.NULL, null, error);
  }
}
