package dev.cloche.bindings.http.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * Replaces secrets in what a server sent. A secret is found in each of its {@link SecretForms}, in
 * either case, with any of its characters escaped as in a URL, JSON or HTML, and across the line
 * breaks of wrapped base64 and the zero bytes of UTF-16.
 */
public final class Scrubber {
  private static final String REPLACEMENT = "[redacted]";
  private static final int MAX_GAP_CHARS = 3;
  private static final Map<Character, String> ENTITIES =
      Map.of('&', "&amp;", '<', "&lt;", '>', "&gt;", '"', "&quot;", '\'', "&apos;");

  /** Each character's spellings, with the longest first, as a % also begins its own escape. */
  private static final List<List<String>> SPELLINGS = spellings();

  private final List<String> forms;

  /** Takes the secrets to remove. */
  public Scrubber(List<String> secrets) {
    forms = secrets.stream().flatMap(secret -> SecretForms.of(secret).stream()).distinct().toList();
  }

  byte[] scrub(byte[] bytes) {
    return forms.isEmpty() ? bytes : scrub(new String(bytes, ISO_8859_1)).getBytes(ISO_8859_1);
  }

  /** Returns the text without them. */
  public String scrub(String text) {
    // All are found before any is replaced, so that overlapping secrets leave nothing behind.
    var hidden = new BitSet();
    for (String form : forms) {
      mark(form, text, hidden);
    }
    var result = new StringBuilder();
    int from = 0;
    for (int at = hidden.nextSetBit(0); at >= 0; at = hidden.nextSetBit(from)) {
      result.append(text, from, at).append(REPLACEMENT);
      from = hidden.nextClearBit(at);
    }
    return from == 0 ? text : result.append(text, from, text.length()).toString();
  }

  private static void mark(String form, String text, BitSet hidden) {
    int first = form.charAt(0) | 0x20;
    for (int at = 0; at < text.length(); at++) {
      char c = text.charAt(at);
      if ((c | 0x20) == first || isEscape(c)) {
        int end = endOfEscaped(form, text, at);
        // A secret may itself hold what looks like an escape.
        if (end < 0 && text.startsWith(form, at)) {
          end = at + form.length();
        }
        if (end >= 0) {
          hidden.set(at, end);
        }
      }
    }
  }

  private static int endOfEscaped(String form, String text, int start) {
    int at = start;
    for (int i = 0; i < form.length() && at >= 0; i++) {
      at = endOfCharacter(form.charAt(i), text, i == 0 ? at : afterGap(text, at));
    }
    return at;
  }

  private static int afterGap(String text, int start) {
    int at = start;
    while (at < Math.min(text.length(), start + MAX_GAP_CHARS)
        && "\0\r\n".indexOf(text.charAt(at)) >= 0) {
      at++;
    }
    return at;
  }

  private static int endOfCharacter(char wanted, String text, int at) {
    if (at == text.length()) {
      return -1;
    }
    char found = text.charAt(at);
    if (!isEscape(found)) {
      return Character.toLowerCase(found) == Character.toLowerCase(wanted) ? at + 1 : -1;
    }
    for (String spelling : wanted < SPELLINGS.size() ? SPELLINGS.get(wanted) : List.<String>of()) {
      if (spelling.charAt(0) == found
          && text.regionMatches(true, at, spelling, 0, spelling.length())) {
        return at + spelling.length();
      }
    }
    return -1;
  }

  private static boolean isEscape(char c) {
    return c == '%' || c == '\\' || c == '&' || c == '+';
  }

  private static List<List<String>> spellings() {
    List<List<String>> all = new ArrayList<>();
    for (char c = 0; c < 256; c++) {
      String hex = HexFormat.of().toHexDigits((byte) c);
      List<String> spellings = new ArrayList<>();
      spellings.addAll(List.of("%25" + hex, "%" + hex, "\\u00" + hex, "\\x" + hex));
      spellings.addAll(List.of("&#x" + hex + ";", "&#" + (int) c + ";", "&#0" + (int) c + ";"));
      if (ENTITIES.containsKey(c)) {
        spellings.add(ENTITIES.get(c));
      }
      spellings.addAll(List.of("\\" + c, c == ' ' ? "+" : String.valueOf(c)));
      all.add(spellings);
    }
    return all;
  }
}
