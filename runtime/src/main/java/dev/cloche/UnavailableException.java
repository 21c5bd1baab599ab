package dev.cloche;

import java.util.concurrent.RejectedExecutionException;

/**
 * A job was refused because it could not be audited, or the session store cannot be reached. The
 * same job may be accepted later.
 */
public final class UnavailableException extends RejectedExecutionException {
  /** Takes a message that says what is wrong. */
  public UnavailableException(String message) {
    super(message);
  }
}
