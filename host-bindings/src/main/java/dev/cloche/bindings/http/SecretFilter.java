package dev.cloche.bindings.http;

import dev.cloche.bindings.http.internal.Scrubber;
import java.util.Collection;
import java.util.List;

/** Removes secrets from text as {@link Fetch} does from responses, for bindings of one's own. */
public final class SecretFilter {
  private final Scrubber scrubber;

  private SecretFilter(List<String> secrets) {
    scrubber = new Scrubber(secrets);
  }

  /** Returns a filter for these secrets. */
  public static SecretFilter of(Collection<String> secrets) {
    return new SecretFilter(List.copyOf(secrets));
  }

  /** Returns the text with each secret, in any of its usual encodings, as {@code [redacted]}. */
  public String scrub(String text) {
    return scrubber.scrub(text);
  }
}
