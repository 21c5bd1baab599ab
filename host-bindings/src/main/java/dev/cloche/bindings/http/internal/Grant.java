package dev.cloche.bindings.http.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.net.URLDecoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * What an {@link dev.cloche.bindings.http.HttpGrant} holds.
 *
 * @param prefixes normalised, with no slash at the end, so that the root is empty
 * @param secrets header values, by names in lower case
 */
public record Grant(
    String origin,
    List<String> methods,
    List<String> prefixes,
    Map<String, String> secrets,
    boolean allowsPrivateAddresses) {

  /** The first opens a tunnel, and the others echo the request. */
  private static final Set<String> UNGRANTABLE = Set.of("CONNECT", "TRACE", "TRACK");

  private static final Pattern PRINTABLE = Pattern.compile("[!-~]([ -~]*[!-~])?");

  /** What some server takes for a step up: backslashes, parameters and padding included. */
  private static final Pattern STEP_UP =
      Pattern.compile("[/\\\\]\\.\\.[. ]*+([/\\\\;?#\\p{Cntrl}]|$)");

  private static final Pattern STRAY_PERCENT = Pattern.compile("%(?!\\p{XDigit}{2})");
  private static final int MAX_DECODINGS = 4;

  /** The default grant for an origin. The message leaves it out, as it may hold a password. */
  public static Grant of(String origin) {
    Url url = Url.parseOrNull(origin);
    if (url == null || !url.path().equals("/") || !url.query().isEmpty() || origin.contains("#")) {
      throw new IllegalArgumentException(
          "an origin is http:// or https://, a host and perhaps a port, with no path, wildcard or"
              + " credentials, such as https://api.example.com");
    }
    return new Grant(url.origin(), List.of("GET", "HEAD"), List.of(""), Map.of(), false);
  }

  /** The same, with these methods only. */
  public Grant withMethods(List<String> given) {
    if (given.isEmpty()) {
      throw new IllegalArgumentException("a grant needs at least one method");
    }
    List<String> checked = given.stream().map(Grant::checkedMethod).distinct().toList();
    return new Grant(origin, checked, prefixes, secrets, allowsPrivateAddresses);
  }

  /** The same, with these path prefixes only. */
  public Grant withPrefixes(List<String> given) {
    if (given.isEmpty()) {
      throw new IllegalArgumentException("a grant needs at least one path prefix; / grants all");
    }
    List<String> checked = given.stream().map(this::checkedPrefix).distinct().toList();
    return new Grant(origin, methods, checked, secrets, allowsPrivateAddresses);
  }

  /** The same, with one more secret header. */
  public Grant withSecret(String name, String value) {
    // A bad name is not shown: the arguments may have been swapped.
    if (!HeaderRules.isToken(name)) {
      throw new IllegalArgumentException(
          "a secret header's name must be one word, such as X-Api-Key");
    }
    String key = name.toLowerCase(Locale.ROOT);
    if (HeaderRules.isTheHosts(key)) {
      throw new IllegalArgumentException("the header " + name + " cannot hold a secret");
    }
    if (!PRINTABLE.matcher(value).matches()) {
      throw new IllegalArgumentException(
          "a secret header's value must be printable ASCII, not empty, with no line break and no"
              + " space at either end");
    }
    Map<String, String> all = new TreeMap<>(secrets);
    all.put(key, value);
    return new Grant(origin, methods, prefixes, all, allowsPrivateAddresses);
  }

  /** The same, at any address. */
  public Grant withPrivateAddresses() {
    return new Grant(origin, methods, prefixes, secrets, true);
  }

  boolean covers(String method, Url url) {
    return origin.equals(url.origin())
        && methods.contains(method)
        && prefixes.stream().anyMatch(prefix -> isUnder(prefix, url.path()));
  }

  @Override
  public String toString() {
    List<String> places = prefixes.stream().map(prefix -> origin + prefix + "/").toList();
    String added =
        secrets.isEmpty() ? "" : " (the host adds " + String.join(", ", secrets.keySet()) + ")";
    return String.join(", ", methods) + " under " + String.join(" and ", places) + added;
  }

  private static boolean isUnder(String prefix, String path) {
    return prefix.isEmpty() || ((path + "/").startsWith(prefix + "/") && !hidesStepUp(path));
  }

  /** Servers differ in what they decode, and how often, before they resolve dots. */
  private static boolean hidesStepUp(String path) {
    String text = path;
    for (int i = 0; i < MAX_DECODINGS && !STEP_UP.matcher(text).find(); i++) {
      String decoded = URLDecoder.decode(STRAY_PERCENT.matcher(text).replaceAll("%25"), ISO_8859_1);
      if (decoded.equals(text)) {
        return false;
      }
      text = decoded;
    }
    return true;
  }

  private static String checkedMethod(String method) {
    String upper = method.toUpperCase(Locale.ROOT);
    if (!HeaderRules.isToken(method) || UNGRANTABLE.contains(upper)) {
      throw new IllegalArgumentException("'" + method + "' is not a method that can be granted");
    }
    return upper;
  }

  private String checkedPrefix(String prefix) {
    boolean isPlain = prefix.matches("/[^?#*]*") && !hidesStepUp(prefix);
    Url url = isPlain ? Url.parseOrNull(origin + prefix) : null;
    if (url == null) {
      throw new IllegalArgumentException(
          "the path prefix '" + prefix + "' must begin with /, and hold no .., *, ? or #");
    }
    return url.path().replaceFirst("/+$", "");
  }
}
