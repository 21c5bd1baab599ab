package dev.cloche;

/** A session, prepared program or workspace was used after it had been closed or had expired. */
public final class EndedException extends IllegalStateException {
  /** Takes a message that says why it ended. */
  public EndedException(String message) {
    super(message);
  }
}
