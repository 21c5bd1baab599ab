package dev.cloche;

/** A session was given a call while it had one. The earlier call goes on. */
public final class SessionBusyException extends IllegalStateException {
  /** Makes one. */
  public SessionBusyException() {
    this("the session is running another call");
  }

  /** Takes a message that says what it is busy with. */
  public SessionBusyException(String message) {
    super(message);
  }
}
