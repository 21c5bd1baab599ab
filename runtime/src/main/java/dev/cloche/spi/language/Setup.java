package dev.cloche.spi.language;

import dev.cloche.Limits;
import dev.cloche.spi.call.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program that a language has run in an isolate while it installs libraries.
 *
 * @param files by their path in the working directory
 */
public record Setup(
    String language,
    String code,
    @Nullable Object input,
    Map<String, byte[]> files,
    Limits limits) {
  /** How it ended, and the files that it changed. */
  public record Ending(Outcome outcome, Map<String, byte @Nullable []> files) {}
}
