package dev.cloche;

/** A container could not do what was asked of it. The message may quote the guest's text. */
public final class ContainerException extends RuntimeException {
  /** Why. Later releases may add values. */
  public enum Reason {
    /** There is no engine or no such image, or the container has died. */
    UNAVAILABLE,
    /** There is no such file. */
    NOT_FOUND,
    /** Anything else, such as a full disk or a read-only path. */
    REFUSED
  }

  private final Reason reason;

  /** Takes a message that names the cause. */
  public ContainerException(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  /** Returns why. */
  public Reason reason() {
    return reason;
  }
}
