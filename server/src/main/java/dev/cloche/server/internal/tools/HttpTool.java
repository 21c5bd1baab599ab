package dev.cloche.server.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.CallContext;
import dev.cloche.RefusalException;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.FetchRequest;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.server.internal.request.Json;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function that posts its arguments, as JSON, to an endpoint of the operator's. */
public record HttpTool(URI url, Fetch fetch) {
  private static final int MAX_SHOWN_CHARS = 500;

  /** Returns the answer's JSON, or else its text. */
  public @Nullable Object call(Map<String, @Nullable Object> arguments, CallContext call) {
    Map<String, String> headers =
        new HashMap<>(
            Map.of("content-type", "application/json", "cloche-tenant", encoded(call.tenant())));
    call.user().ifPresent(user -> headers.put("cloche-user", encoded(user)));
    FetchResponse response =
        fetch.send(
            new FetchRequest(
                url.toString(),
                "POST",
                headers,
                Json.of(arguments).getBytes(UTF_8),
                "manual",
                null),
            call);
    String text = new String(response.body(), UTF_8);
    if (response.status() / 100 != 2) {
      throw RefusalException.partway(
          "The tool answered "
              + response.status()
              + ": "
              + text.substring(0, Math.min(text.length(), MAX_SHOWN_CHARS)));
    }
    if (!response.headers().getOrDefault("content-type", "").contains("json")) {
      return text;
    }
    try {
      return text.isBlank() ? null : Value.parse(text).toJava();
    } catch (ValueException e) {
      throw RefusalException.partway("The tool's answer is not valid JSON.");
    }
  }

  private static String encoded(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }
}
