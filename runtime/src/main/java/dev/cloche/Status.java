package dev.cloche;

import java.util.Locale;

/** How a call ended. Later releases may add values. */
public enum Status {
  /** The program ran to its end, or exited with code 0. */
  OK,
  /** The program threw, trapped or exited with another code. */
  ERROR,
  /** The call reached the limit that {@link GuestError#limit()} names. */
  LIMIT_EXCEEDED,
  /** The program asked for something that only a container has. */
  NEEDS_CONTAINER,
  /** The caller cancelled the call, or closed the sandbox. */
  CANCELLED,
  /** The host had no room for the call. The same job may succeed later. */
  OVERLOADED,
  /** A fault in Cloche. */
  INTERNAL_ERROR,
  /**
   * The program waits for {@linkplain Result#pending() answers}, and goes on when it is {@linkplain
   * Session#resume(java.util.List) given them}.
   */
  SUSPENDED;

  /** Returns the name used in JSON, such as {@code limit_exceeded}. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
