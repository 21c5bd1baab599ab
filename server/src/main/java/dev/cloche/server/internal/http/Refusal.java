package dev.cloche.server.internal.http;

import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.util.Map;
import org.eclipse.jetty.http.HttpStatus;
import org.jspecify.annotations.Nullable;

/** A problem, in the form of the protocol that a path belongs to. */
record Refusal(String type, Map<String, @Nullable Object> document) {
  static Refusal of(Problem problem, String path) {
    if (path.startsWith(PistonRoutes.PREFIX)) {
      return new Refusal(Reply.JSON, Json.object("message", problem.getMessage()));
    }
    if (path.startsWith(E2bRoutes.PREFIX)) {
      boolean isConnect = path.matches(E2bRoutes.PREFIX + "\\w+\\.\\w+/.*");
      return new Refusal(
          Reply.JSON,
          isConnect
              ? ConnectStream.errorOf(problem)
              : Json.object("code", problem.status(), "message", problem.getMessage()));
    }
    var document =
        Json.object(
            "type",
            "about:blank",
            "title",
            HttpStatus.getMessage(problem.status()),
            "status",
            problem.status(),
            "detail",
            problem.getMessage());
    if (problem.field() != null) {
      document.put("field", problem.field());
    }
    return new Refusal("application/problem+json", document);
  }
}
