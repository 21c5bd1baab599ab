package dev.cloche.bindings.http;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.RefusalException;
import dev.cloche.bindings.http.internal.HeaderRules;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a guest asks for. It may leave out all but the URL. The body is not copied, and counts in
 * {@code equals} by its identity.
 *
 * @param url as the guest gave it, unchecked
 * @param method in upper case; GET by default
 * @param headers with names in lower case, and no line breaks
 * @param body empty if there is none
 * @param redirect {@code follow}, the default, or {@code manual} to be given a redirect as it is
 * @param timeoutMs the guest's own time limit, which can only shorten the host's
 */
@SuppressWarnings("ArrayRecordComponent") // Bytes cross to and from guests as arrays.
public record FetchRequest(
    String url,
    String method,
    Map<String, String> headers,
    byte[] body,
    String redirect,
    @Nullable Long timeoutMs) {

  /** Fills in the defaults, and throws a {@link RefusalException} if a part is malformed. */
  public FetchRequest {
    if (url == null) {
      throw new RefusalException("the request needs a url");
    }
    method = requireNonNullElse(method, "GET");
    if (!HeaderRules.isToken(method)) {
      throw new RefusalException("the method must be one word, such as GET");
    }
    method = method.toUpperCase(Locale.ROOT);
    headers = HeaderRules.wellFormed(requireNonNullElse(headers, Map.of()));
    body = requireNonNullElse(body, new byte[0]);
    redirect = requireNonNullElse(redirect, "follow");
    if (!redirect.equals("follow") && !redirect.equals("manual")) {
      throw new RefusalException("redirect must be follow or manual");
    }
    if (timeoutMs != null && timeoutMs <= 0) {
      throw new RefusalException("the timeout must be positive");
    }
  }
}
