package dev.cloche.bindings.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.bindings.http.internal.HeaderRules;
import java.util.Map;

/**
 * What a guest is answered. The body is not copied, and counts in {@code equals} by its identity.
 *
 * @param headers with names in lower case; the values of a repeated header are joined by commas
 * @param body not compressed
 * @param url where the last redirect led, or empty for the request's own
 */
@SuppressWarnings("ArrayRecordComponent") // Bytes cross to and from guests as arrays.
public record FetchResponse(
    int status,
    String statusText,
    Map<String, String> headers,
    byte[] body,
    String url,
    boolean redirected) {

  /** Throws an {@link IllegalArgumentException} unless the status is from 200 to 999. */
  public FetchResponse {
    if (status < 200 || status > 999) {
      throw new IllegalArgumentException("status must be from 200 to 999, but is " + status);
    }
    requireNonNull(statusText, "statusText");
    headers = HeaderRules.lowerCased(headers);
    requireNonNull(body, "body");
    requireNonNull(url, "url");
  }

  /** Returns a response with any body. */
  public static FetchResponse of(int status, Map<String, String> headers, byte[] body) {
    return new FetchResponse(status, "", headers, body, "", false);
  }

  /** Returns a response whose body is text, in UTF-8. */
  public static FetchResponse of(int status, String contentType, String body) {
    return of(status, Map.of("content-type", contentType), body.getBytes(UTF_8));
  }
}
