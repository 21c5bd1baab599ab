package dev.cloche.server.internal.http;

import dev.cloche.server.internal.request.Problem;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpMethod;

/** Finds a request's route. */
final class Router {
  /** A route, and the parts of the path that it names, still percent-encoded. */
  record Match(Route route, Matcher parameters) {}

  private record Entry(Route route, Pattern path) {}

  private final List<Entry> entries;

  Router(List<Route> routes) {
    entries = routes.stream().map(route -> new Entry(route, patternOf(route.path()))).toList();
  }

  /** Throws 404 or 405, and in that case first tells {@code allowed} what the path takes. */
  Match find(String method, String path, Consumer<String> allowed) {
    String wanted = HttpMethod.HEAD.name().equals(method) ? HttpMethod.GET.name() : method;
    List<String> others = new ArrayList<>();
    for (Entry entry : entries) {
      Matcher parameters = entry.path().matcher(path);
      if (parameters.matches()) {
        if (entry.route().method().name().equals(wanted)) {
          return new Match(entry.route(), parameters);
        }
        others.add(entry.route().method().name());
      }
    }
    if (others.isEmpty()) {
      throw new Problem(404, "There is no such route. /openapi.json lists them.");
    }
    String methods = String.join(", ", others).replace("GET", "GET, HEAD");
    allowed.accept(methods);
    throw new Problem(405, "The route takes only " + methods + ".");
  }

  private static Pattern patternOf(String path) {
    // Piston's own router takes a trailing slash, and its clients send one.
    return Pattern.compile(
        (path.startsWith(PistonRoutes.PREFIX) ? path + "/?" : path)
            .replace(".", "\\.")
            .replaceAll("<(\\w+)>", "(?<$1>.+)")
            .replaceAll("\\{(\\w+)}", "(?<$1>[^/]+)"));
  }
}
