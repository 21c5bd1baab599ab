package dev.cloche.bindings.http.internal;

import dev.cloche.RefusalException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Which headers a guest may send, and in what form. */
public final class HeaderRules {
  private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]{1,256}");
  private static final Pattern VALUE = Pattern.compile("[\\t\\x20-\\x7e\\xa0-\\xff]*");

  /**
   * These would change where a request goes, where it ends, or what a grant was checked against.
   */
  private static final Pattern REFUSED =
      Pattern.compile(
          "host|te|trailer|transfer-encoding|upgrade|http2-settings|expect|forwarded|proxy-.*"
              + "|x-forwarded-.*|x-host|x-real-ip|x-original-ur[il]|x-rewrite-url"
              + "|x-http-method|x-http-method-override|x-method-override");

  /** Programs set these out of habit, and the client sets its own. */
  private static final Set<String> IGNORED =
      Set.of("accept-encoding", "connection", "content-length", "keep-alive");

  /** These could have an echoed secret come back in pieces, or in a form that is not scrubbed. */
  private static final Set<String> IGNORED_WITH_SECRETS =
      Set.of("accept-charset", "if-range", "range", "request-range");

  private HeaderRules() {}

  /** Whether the text can be a method or a header's name. */
  public static boolean isToken(String text) {
    return TOKEN.matcher(text).matches();
  }

  /** Returns a guest's headers with names in lower case, or refuses them. */
  public static Map<String, String> wellFormed(Map<String, String> headers) {
    headers.forEach(
        (name, value) -> {
          if (!isToken(name)) {
            throw new RefusalException("a header's name must be one word, such as Accept");
          }
          if (value == null || !VALUE.matcher(value).matches()) {
            throw new RefusalException("the header " + name + " must be one line of Latin-1 text");
          }
        });
    return lowerCased(headers);
  }

  /** Returns a copy with names in lower case, in which the values of equal names are joined. */
  public static Map<String, String> lowerCased(Map<String, String> headers) {
    Map<String, String> result = new LinkedHashMap<>();
    headers.forEach((name, value) -> append(result, name, value));
    return Collections.unmodifiableMap(result);
  }

  static void append(Map<String, String> headers, String name, String value) {
    headers.merge(name.toLowerCase(Locale.ROOT), value, (first, next) -> first + ", " + next);
  }

  static boolean isTheHosts(String name) {
    return IGNORED.contains(name) || REFUSED.matcher(name).matches();
  }

  /** Returns the headers to send under a grant, with its secrets. */
  static Map<String, String> outgoing(Map<String, String> guests, Grant grant) {
    Map<String, String> result = new LinkedHashMap<>();
    guests.forEach(
        (name, value) -> {
          // Servers in the CGI tradition do not tell an underscore from a hyphen.
          String plain = name.replace('_', '-');
          if (REFUSED.matcher(plain).matches()) {
            throw new RefusalException(
                "A program may not set the header " + name + ". Leave it out.");
          }
          boolean guardsSecret =
              grant.secrets().containsKey(plain)
                  || (!grant.secrets().isEmpty() && IGNORED_WITH_SECRETS.contains(plain));
          if (!guardsSecret && !IGNORED.contains(plain)) {
            result.put(name, value);
          }
        });
    result.putIfAbsent("accept", "*/*");
    result.put("accept-encoding", "gzip");
    result.putAll(grant.secrets());
    return result;
  }
}
