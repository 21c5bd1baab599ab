package dev.cloche.bindings.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement with a question mark in place of each {@code :name}. It reads quotes as the SQL
 * standard and PostgreSQL do, where a backslash escapes nothing except in {@code E'...'}.
 */
record Placeholders(String text, List<String> names) {
  private static final Pattern TOKEN =
      Pattern.compile(
          """
          (?<kept> [eE] ' (?: [^'\\\\] | \\\\. | '' )*+ '
            | ' [^']*+ '
            | " [^"]*+ "
            | (?<tag> \\$ (?: [\\p{L}_] [\\p{L}\\d_]*+ )? \\$ ) .*? \\k<tag>
            | (?: -- | // ) [^\\r\\n]*+
            | /\\* (?: (?! /\\* | \\*/ ) . | /\\* .*? \\*/ )*+ \\*/
            | [\\p{L}_] [\\p{L}\\d_$]*+
            | :: | \\?\\? )
          | \\\\ (?<escaped> . )
          | : (?<name> [\\p{L}\\d_$.]++ )
          | (?<stray> ['"?] )""",
          Pattern.COMMENTS | Pattern.DOTALL);

  static Placeholders in(String sql) {
    List<String> names = new ArrayList<>();
    Matcher token = TOKEN.matcher(sql);
    var text = new StringBuilder();
    while (token.find()) {
      if (token.group("stray") != null) {
        throw new IllegalArgumentException(
            token.group().equals("?")
                ? "write every parameter as :name"
                : "the statement cannot be parsed; close its quotes");
      }
      if (token.group("name") != null) {
        names.add(token.group("name"));
      }
      token.appendReplacement(
          text,
          token.group("name") != null
              ? "?"
              : token.group("kept") != null ? "${kept}" : "${escaped}");
    }
    return new Placeholders(token.appendTail(text).toString(), List.copyOf(names));
  }
}
