package dev.cloche.server.internal.request;

import dev.cloche.ContainerException;
import dev.cloche.EndedException;
import dev.cloche.GuestException;
import dev.cloche.InvalidJobException;
import dev.cloche.InvalidStateException;
import dev.cloche.NotGrantedException;
import dev.cloche.NotPendingException;
import dev.cloche.SandboxFullException;
import dev.cloche.SessionBusyException;
import dev.cloche.Status;
import dev.cloche.UnavailableException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A refusal of a request, with its HTTP status. */
public final class Problem extends RuntimeException {
  /** A message may quote what the caller sent, which may be huge. */
  private static final int MAX_CHARS = 4000;

  private final int status;
  private final @Nullable String field;

  /** Takes a sentence that names the cause. */
  public Problem(int status, String detail) {
    this(status, null, detail);
  }

  private Problem(int status, @Nullable String field, String detail) {
    super(shortened(detail), null, false, false);
    this.status = status;
    this.field = field == null ? null : shortened(field);
  }

  /** A field is wrong. */
  public static Problem in(String field, String fault) {
    return new Problem(400, field, field + ": " + fault);
  }

  /** Another product's protocol has something that Cloche does not. */
  public static Problem notOffered(String what) {
    return new Problem(501, what + " is not offered by Cloche.");
  }

  /** Something does not exist, or is another's. */
  public static Problem noSuch(String kind) {
    return new Problem(
        404, "There is no such " + kind + ". It may have ended, or be another user's.");
  }

  /** What one of the library's exceptions means to a remote caller, if it is a refusal. */
  public static Optional<Problem> of(Throwable failure) {
    String detail = String.valueOf(failure.getMessage());
    if (failure instanceof Problem problem) {
      return Optional.of(problem);
    } else if (failure instanceof InvalidJobException invalid) {
      return Optional.of(new Problem(400, invalid.field(), detail));
    } else if (failure instanceof GuestException guest) {
      boolean isOverloaded = guest.result().status() == Status.OVERLOADED;
      return Optional.of(
          isOverloaded
              ? new Problem(429, detail)
              : in("code", "failed as it was loaded: " + detail));
    } else if (failure instanceof NotGrantedException) {
      return Optional.of(new Problem(403, detail));
    } else if (failure instanceof SessionBusyException || failure instanceof NotPendingException) {
      return Optional.of(new Problem(409, detail));
    } else if (failure instanceof InvalidStateException) {
      return Optional.of(new Problem(422, detail));
    } else if (failure instanceof EndedException) {
      return Optional.of(new Problem(404, detail));
    } else if (failure instanceof SandboxFullException) {
      return Optional.of(new Problem(429, detail));
    } else if (failure instanceof UnavailableException) {
      return Optional.of(new Problem(503, detail));
    } else if (failure instanceof ContainerException container) {
      return Optional.of(new Problem(statusOf(container.reason()), detail));
    }
    return Optional.empty();
  }

  /** The HTTP status. */
  public int status() {
    return status;
  }

  /** The field at fault, if it is one field. */
  public @Nullable String field() {
    return field;
  }

  private static String shortened(String text) {
    return text.length() <= MAX_CHARS
        ? text
        : text.substring(0, MAX_CHARS / 2) + "..." + text.substring(text.length() - MAX_CHARS / 2);
  }

  private static int statusOf(ContainerException.Reason reason) {
    return switch (reason) {
      case NOT_FOUND -> 404;
      case REFUSED -> 400;
      case UNAVAILABLE -> 503;
    };
  }
}
