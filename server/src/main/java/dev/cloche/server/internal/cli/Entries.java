package dev.cloche.server.internal.cli;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.spi.support.Resources;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells when an entry needs more lines. Each language's own parser decides. */
final class Entries implements AutoCloseable {
  private static final String PYTHON = Resources.text(Entries.class, "unfinished.py");

  /** It has no grants, rules or audit, since it only ever parses. */
  private final Sandbox parsers = Sandbox.create();

  boolean isUnfinished(String language, String entry) {
    if (entry.isBlank()) {
      return false;
    }
    if (language.equals("python")) {
      Result answer = parsers.run(Job.python(PYTHON).input(entry));
      return answer.isOk() && answer.valueJson().equals("true");
    }
    return faultOf(language, entry).filter(fault -> isAtTheEnd(fault, language, entry)).isPresent();
  }

  @Override
  public void close() {
    parsers.close();
  }

  /** A fault that is only the end of the text changes or moves once more text follows. */
  private boolean isAtTheEnd(String fault, String language, String entry) {
    return Stream.of("\n\n)", "\n\n`", "\n\n*/")
        .anyMatch(more -> !faultOf(language, entry + more).equals(Optional.of(fault)));
  }

  private Optional<String> faultOf(String language, String code) {
    return parsers.check(Job.of(language, code)).map(error -> error.line() + " " + error.message());
  }
}
