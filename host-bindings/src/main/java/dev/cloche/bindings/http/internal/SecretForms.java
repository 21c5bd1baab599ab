package dev.cloche.bindings.http.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The texts in which a server may echo one secret header, a character to a byte. */
final class SecretForms {
  /** A derived text that is shorter would often match by chance. */
  private static final int MIN_DERIVED_CHARS = 6;

  private final Set<String> forms = new LinkedHashSet<>();

  private SecretForms() {}

  static Set<String> of(String value) {
    var secret = new SecretForms();
    secret.addWithEncodings(value);
    if (value.matches("[A-Za-z][\\w-]* .+")) {
      String token = value.substring(value.indexOf(' ')).strip();
      secret.addWithEncodings(token);
      if (value.regionMatches(true, 0, "Basic ", 0, "Basic ".length())) {
        secret.addCredentials(token);
      }
    }
    // Cookies and the like: name=value; name="value".
    for (String pair : value.split("[;,]", -1)) {
      if (pair.contains("=")) {
        secret.addDerived(pair.substring(pair.indexOf('=') + 1).replace("\"", "").strip());
      }
    }
    return secret.forms;
  }

  private void addCredentials(String token) {
    String pair;
    try {
      pair = new String(Base64.getDecoder().decode(token), ISO_8859_1);
    } catch (IllegalArgumentException e) {
      return; // A server cannot decode it either.
    }
    addDerived(pair);
    // Services put a key on either side of the colon.
    for (String part : pair.split(":", 2)) {
      addDerived(part);
    }
  }

  private void addDerived(String text) {
    if (text.length() >= MIN_DERIVED_CHARS) {
      addWithEncodings(text);
    }
  }

  private void addWithEncodings(String text) {
    forms.add(text);
    if (text.length() < MIN_DERIVED_CHARS) {
      return;
    }
    forms.add(HexFormat.of().formatHex(text.getBytes(ISO_8859_1)));
    // In a longer text it may begin at any of three offsets. The digits at its ends vary.
    for (int offset = 0; offset < 3; offset++) {
      byte[] shifted = ("\0".repeat(offset) + text).getBytes(ISO_8859_1);
      for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
        forms.add(
            encoder
                .encodeToString(shifted)
                .substring((offset * 8 + 5) / 6, shifted.length * 8 / 6));
      }
    }
  }
}
