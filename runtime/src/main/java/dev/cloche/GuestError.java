package dev.cloche;

import org.jspecify.annotations.Nullable;

/**
 * Why a call did not succeed. All of it may come from the guest: treat it as untrusted text.
 *
 * @param name the kind of error, such as {@code TypeError}
 * @param message what went wrong; stable only within a release
 * @param line the line of the job's code, counted from 1, if known
 * @param stack the guest's own frames, in its language's format, if known
 * @param limit the limit that was reached, if one was
 */
public record GuestError(
    String name,
    String message,
    @Nullable Integer line,
    @Nullable String stack,
    @Nullable Limit limit) {

  /** Returns an error that has only a name and a message. */
  public static GuestError of(String name, String message) {
    return new GuestError(name, message, null, null, null);
  }

  /** Returns one line, such as {@code TypeError: not a function (line 3)}. */
  @Override
  public String toString() {
    return name + ": " + message + (line == null ? "" : " (line " + line + ")");
  }
}
