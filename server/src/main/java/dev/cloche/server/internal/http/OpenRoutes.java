package dev.cloche.server.internal.http;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** What needs no tenant: the playground, and what operators watch. */
record OpenRoutes(Metrics metrics, BooleanSupplier isReady) {
  /** Guests' output is only ever text, and this holds even if that were got wrong. */
  private static final String POLICY =
      "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

  List<Route> all() {
    return List.of(
        asset("/", "index.html", "text/html"),
        asset("/playground.js", "playground.js", "text/javascript"),
        asset("/examples.js", "examples.js", "text/javascript"),
        asset("/playground.css", "playground.css", "text/css"),
        Route.open("/openapi.json", request -> request.answerJson(200, openApi())),
        Route.open(
            "/metrics",
            request -> request.context.contentType(Metrics.TYPE).result(metrics.scrape())),
        Route.open("/healthz", request -> request.answer(200, Map.of("status", "ok"))),
        Route.open("/readyz", this::readiness));
  }

  private void readiness(Request request) {
    if (!isReady.getAsBoolean()) {
      throw new Problem(503, "The server is warming up, or shutting down.");
    }
    request.answer(200, Map.of("status", "ready"));
  }

  private static Route asset(String path, String file, String type) {
    byte[] contents = resource("playground/" + file);
    return Route.open(
        path,
        request ->
            request
                .context
                .contentType(type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .result(contents));
  }

  private static String openApi() {
    try {
      return new YAMLMapper().readTree(resource("openapi.yaml")).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] resource(String name) {
    return Resources.bytes(OpenRoutes.class, name);
  }
}
