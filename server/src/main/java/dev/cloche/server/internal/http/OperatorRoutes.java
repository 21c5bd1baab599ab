package dev.cloche.server.internal.http;

import dev.cloche.server.internal.config.ConfigException;
import dev.cloche.server.internal.request.Problem;
import java.util.List;
import java.util.Map;
import org.eclipse.jetty.http.HttpMethod;

/** What takes one of {@code server.operatorKeys}. */
record OperatorRoutes(TenantMetrics metrics, Runnable reload) {
  List<Route> all() {
    return List.of(
        new Route(
            HttpMethod.GET,
            "/operator/metrics",
            Route.Audience.OPERATORS,
            request -> request.reply.type(Metrics.TYPE).end(metrics.scrape())),
        new Route(
            HttpMethod.POST,
            "/operator/reload",
            Route.Audience.OPERATORS,
            request -> request.blocking(() -> reload(request))));
  }

  private void reload(Request request) {
    try {
      reload.run();
    } catch (ConfigException e) {
      throw new Problem(422, "Nothing was changed. " + e.getMessage());
    }
    request.answer(200, Map.of("status", "reloaded"));
  }
}
