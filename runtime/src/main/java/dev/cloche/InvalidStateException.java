package dev.cloche;

/**
 * Stored state cannot be opened: it is damaged, too large, another tenant's, encrypted with an
 * unknown key, or from a later release. It has been left as it was.
 */
public final class InvalidStateException extends IllegalStateException {
  /** Takes a message that names the cause. */
  public InvalidStateException(String message) {
    super(message);
  }
}
