package dev.cloche.server.internal.cli;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.spi.support.Resources;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells when an entry needs more lines, and what was meant by it. Each language's own parser
 * decides.
 */
final class Entries implements AutoCloseable {
  private static final String PYTHON = Resources.text(Entries.class, "unfinished.py");

  /** It has no grants, rules or audit, since it only ever parses. */
  private final Sandbox parsers = Sandbox.create();

  boolean isUnfinished(String language, String entry) {
    if (entry.isBlank()) {
      return false;
    }
    if (language.equals("python")) {
      Result answer = parsers.run(Job.python(PYTHON).input(dedented(entry)));
      return answer.isOk() && answer.valueJson().equals("true");
    }
    if (isObject(language, entry) || faultOf(language, entry).isEmpty()) {
      return false;
    }
    return endsEarly(language, entry)
        || (entry.strip().startsWith("{") && endsEarly(language, "(" + entry));
  }

  /** Python may have been copied from within a block, and JSON is an object and not a block. */
  String asMeant(String language, String entry) {
    if (language.equals("python")) {
      return dedented(entry);
    }
    return isObject(language, entry) ? "(" + entry + ")" : entry;
  }

  @Override
  public void close() {
    parsers.close();
  }

  private static String dedented(String entry) {
    String margin = entry.substring(0, entry.length() - entry.replaceFirst("^[ \t]+", "").length());
    return entry.replaceAll("(?m)^" + margin, "");
  }

  private boolean isObject(String language, String entry) {
    return entry.strip().startsWith("{") && faultOf(language, "(" + entry + ")").isEmpty();
  }

  /** A fault that is only the end of the text changes or moves once more text follows. */
  private boolean endsEarly(String language, String entry) {
    Optional<String> fault = faultOf(language, entry);
    return Stream.of("\n\n)", "\n\n`", "\n\n*/")
        .anyMatch(more -> !faultOf(language, entry + more).equals(fault));
  }

  private Optional<String> faultOf(String language, String code) {
    return parsers.check(Job.of(language, code)).map(error -> error.line() + " " + error.message());
  }
}
