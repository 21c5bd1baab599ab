package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.request.Json;
import dev.cloche.spi.support.Resources;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** What needs no tenant: the playground, and what operators watch. */
record OpenRoutes(Metrics metrics, Lifecycle lifecycle) {
  /**
   * No guest's output can run or load anything, even if the page is wrong. The editor needs styles.
   */
  private static final String POLICY =
      "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; form-action 'none'; object-src 'none'; base-uri 'none'; frame-ancestors 'none'";

  List<Route> all() {
    return List.of(
        asset("/", "index.html", "text/html"),
        asset("/playground.js", "playground.js", "text/javascript"),
        asset("/examples.js", "examples.js", "text/javascript"),
        asset("/playground.css", "playground.css", "text/css"),
        Route.open("/openapi.json", request -> request.answerJson(200, openApi())),
        Route.open("/metrics", request -> request.reply.type(Metrics.TYPE).end(metrics.scrape())),
        Route.open("/healthz", request -> request.answer(200, Map.of("status", "ok"))),
        Route.open("/readyz", request -> request.answer(200, lifecycle.readiness())));
  }

  private static Route asset(String path, String file, String type) {
    byte[] contents = resource("playground/" + file);
    return Route.open(
        path,
        request ->
            request
                .reply
                .type(type + "; charset=utf-8")
                .header("Content-Security-Policy", POLICY)
                .end(contents));
  }

  private static String openApi() {
    return Json.plain(
        new Load(LoadSettings.builder().setMaxAliasesForCollections(1000).build())
            .loadFromString(new String(resource("openapi.yaml"), UTF_8)));
  }

  private static byte[] resource(String name) {
    return Resources.bytes(OpenRoutes.class, name);
  }
}
