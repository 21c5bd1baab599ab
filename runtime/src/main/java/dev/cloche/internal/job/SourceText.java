package dev.cloche.internal.job;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.InvalidJobException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Removes what editors and models put around a program. Every line keeps its number. */
final class SourceText {
  private static final Pattern OPENING_FENCE = Pattern.compile("(`{3,}+|~{3,}+)[^`\\r\\n]*+\\R");

  private SourceText() {}

  static String clean(String code) {
    if (!UTF_8.newEncoder().canEncode(code)) {
      throw new InvalidJobException("code", "has half of a surrogate pair; write it as an escape");
    }
    return unfence(code.startsWith("\uFEFF") ? code.substring(1) : code);
  }

  private static String unfence(String code) {
    String trimmed = code.strip();
    if (!trimmed.endsWith("```") && !trimmed.endsWith("~~~")) {
      return code;
    }
    Matcher opening = OPENING_FENCE.matcher(trimmed);
    if (!opening.lookingAt() || !trimmed.endsWith(opening.group(1))) {
      return code;
    }
    int end = trimmed.length() - opening.group(1).length();
    if (end < opening.end()) {
      return code;
    }
    String blankLines = code.substring(0, code.length() - code.stripLeading().length());
    return blankLines + "\n" + trimmed.substring(opening.end(), end);
  }
}
