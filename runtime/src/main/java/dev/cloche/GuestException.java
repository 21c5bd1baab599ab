package dev.cloche;

/** Thrown when the value of a call that failed is asked for. */
public final class GuestException extends RuntimeException {
  private final transient Result result;

  GuestException(Result result) {
    super(
        result
            .error()
            .map(GuestError::toString)
            .orElse("The call is suspended, and has no value yet."));
    this.result = result;
  }

  /** Returns the failed call's result. */
  public Result result() {
    return result;
  }
}
