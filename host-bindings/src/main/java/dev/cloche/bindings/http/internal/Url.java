package dev.cloche.bindings.http.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.RefusalException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A normalised URL. Grants are checked against these parts and the request is made from them, so no
 * second parser can read the text another way.
 *
 * @param host in lower case, with brackets if it is an IPv6 address
 * @param port -1 for the scheme's own
 * @param query empty, or with its question mark
 */
record Url(String scheme, String host, int port, String path, String query) {
  private static final Pattern ABSOLUTE =
      Pattern.compile(
          "(?i)(https?)://(\\[[0-9a-f:.]{2,45}]|[a-z0-9._-]{1,253})(?::(\\d{1,5}))?"
              + "(/[^?#\\p{Cntrl}]*)?(\\?[^#\\p{Cntrl}]*)?(?:#.*)?");
  private static final Pattern SCHEME = Pattern.compile("(?i)[a-z][a-z0-9+.-]*:");
  private static final Pattern HIGH_BYTE = Pattern.compile("[\\x80-\\xff]");
  private static final String DELIMITERS = "!$&'()*+,;=:@/?";
  private static final HexFormat HEX = HexFormat.of().withUpperCase();

  /** Returns null unless the text is an absolute HTTP URL without credentials. */
  static @Nullable Url parseOrNull(String text) {
    Matcher parts = ABSOLUTE.matcher(text.strip());
    if (!parts.matches()) {
      return null;
    }
    String scheme = parts.group(1).toLowerCase(Locale.ROOT);
    int port = parts.group(3) == null ? -1 : Integer.parseInt(parts.group(3));
    if (port == 0 || port > 65_535) {
      return null;
    }
    return new Url(
        scheme,
        parts.group(2).toLowerCase(Locale.ROOT),
        port == (scheme.equals("https") ? 443 : 80) ? -1 : port,
        parts.group(4) == null ? "/" : withoutDotSegments(escaped(parts.group(4))),
        parts.group(5) == null ? "" : escaped(parts.group(5)));
  }

  static Url parse(String text) {
    Url url = parseOrNull(text);
    if (url == null) {
      throw new RefusalException(
          "A URL must begin with http:// or https:// and an ASCII host, and hold no user name,"
              + " password or control character.");
    }
    return url;
  }

  /**
   * A header has a character for each byte. Escaped, the bytes go back as they came, UTF-8 or not.
   */
  static String fromHeader(String value) {
    return HIGH_BYTE
        .matcher(value)
        .replaceAll(octet -> "%" + HEX.toHexDigits((byte) octet.group().charAt(0)));
  }

  /** Where a redirect from here leads. */
  Url resolve(String reference) {
    if (SCHEME.matcher(reference).lookingAt()) {
      return parse(reference);
    }
    if (reference.startsWith("/")) {
      return parse((reference.startsWith("//") ? scheme + ":" : origin()) + reference);
    }
    if (reference.isEmpty() || reference.startsWith("#")) {
      return this;
    }
    String base = reference.startsWith("?") ? path : path.substring(0, path.lastIndexOf('/') + 1);
    return parse(origin() + base + reference);
  }

  String origin() {
    return scheme + "://" + host + (port < 0 ? "" : ":" + port);
  }

  @Override
  public String toString() {
    return origin() + path + query;
  }

  /** Escapes what must be, and unescapes what never need be, such as a dot. */
  private static String escaped(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    var result = new StringBuilder();
    int at = 0;
    while (at < bytes.length) {
      boolean isEscape =
          bytes[at] == '%'
              && at + 2 < bytes.length
              && HexFormat.isHexDigit(bytes[at + 1] & 0xff)
              && HexFormat.isHexDigit(bytes[at + 2] & 0xff);
      int octet =
          isEscape
              ? HexFormat.fromHexDigit(bytes[at + 1]) * 16 + HexFormat.fromHexDigit(bytes[at + 2])
              : bytes[at] & 0xff;
      if (isUnreserved(octet) || (!isEscape && DELIMITERS.indexOf(octet) >= 0)) {
        result.append((char) octet);
      } else {
        result.append('%').append(HEX.toHexDigits((byte) octet));
      }
      at += isEscape ? 3 : 1;
    }
    return result.toString();
  }

  private static boolean isUnreserved(int octet) {
    return octet < 0x80 && (Character.isLetterOrDigit(octet) || "-._~".indexOf(octet) >= 0);
  }

  private static String withoutDotSegments(String path) {
    List<String> kept = new ArrayList<>();
    boolean endsWithDots = false;
    for (String segment : path.split("/", -1)) {
      endsWithDots = segment.equals(".") || segment.equals("..");
      if (segment.equals("..") && !kept.isEmpty()) {
        kept.remove(kept.size() - 1);
      }
      // A path that began with two slashes would be read as a host.
      if (!endsWithDots && !(segment.isEmpty() && kept.isEmpty())) {
        kept.add(segment);
      }
    }
    return "/" + String.join("/", kept) + (endsWithDots && !kept.isEmpty() ? "/" : "");
  }
}
