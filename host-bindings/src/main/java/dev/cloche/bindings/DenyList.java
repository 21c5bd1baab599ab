package dev.cloche.bindings;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.Job;
import dev.cloche.Rule;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A rule that refuses code which holds any of some words. Immutable.
 *
 * <p><b>This is a second line of defence only.</b> A program can put any name together as it runs,
 * so the list stops accidents and not attacks: what confines a guest is its isolate and its grants.
 * The list reads the job's code, comments and strings included, but not its files or a Wasm module.
 */
@CheckReturnValue
public final class DenyList implements Rule {
  private static final DenyList DEFAULTS =
      of(
          "eval",
          "exec",
          "new Function",
          "__import__",
          "child_process",
          "subprocess",
          "os.system",
          "os.popen",
          "ctypes");

  private final List<Pattern> patterns;

  private DenyList(List<Pattern> patterns) {
    this.patterns = patterns;
  }

  /** Returns a list of the usual ways to run generated code, a process or native code. */
  public static DenyList defaults() {
    return DEFAULTS;
  }

  /**
   * Returns a list of words, each matched exactly, but not within a longer name or after a dot:
   * {@code exec} matches neither {@code execute} nor {@code pattern.exec}.
   *
   * @throws IllegalArgumentException if a word is blank
   */
  public static DenyList of(String... words) {
    return new DenyList(List.of()).and(words);
  }

  /** Returns this with more words. */
  public DenyList and(String... words) {
    return new DenyList(
        Stream.concat(patterns.stream(), Stream.of(words).map(DenyList::patternOf)).toList());
  }

  @Override
  public Optional<String> objection(Job job) {
    for (Pattern pattern : patterns) {
      Matcher match = pattern.matcher(job.code());
      if (match.find()) {
        long line = job.code().chars().limit(match.start()).filter(c -> c == '\n').count() + 1;
        return Optional.of(
            "uses '" + match.group() + "' on line " + line + ", which is not allowed here");
      }
    }
    return Optional.empty();
  }

  private static Pattern patternOf(String word) {
    if (word.isBlank()) {
      throw new IllegalArgumentException("a word must not be blank");
    }
    String before = Character.isJavaIdentifierPart(word.charAt(0)) ? "(?<![\\w$.])" : "";
    String after =
        Character.isJavaIdentifierPart(word.charAt(word.length() - 1)) ? "(?![\\w$])" : "";
    return Pattern.compile(before + Pattern.quote(word) + after);
  }
}
