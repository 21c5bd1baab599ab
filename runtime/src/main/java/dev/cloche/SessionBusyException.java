package dev.cloche;

/** A session was given a call while it had one. The earlier call goes on. */
public final class SessionBusyException extends IllegalStateException {
  /** Makes one. */
  public SessionBusyException() {
    super("the session is running another call");
  }
}
