package dev.cloche;

import java.util.concurrent.RejectedExecutionException;

/** The sandbox has no room to accept a call. The same job may be accepted later. */
public final class SandboxFullException extends RejectedExecutionException {
  /** Takes a message that says what is full. */
  public SandboxFullException(String message) {
    super(message);
  }
}
