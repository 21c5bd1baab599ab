package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.server.internal.e2b.E2bSandbox;
import dev.cloche.server.internal.e2b.Sandboxes;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpMethod;
import org.jspecify.annotations.Nullable;

/**
 * E2B's protocol: its sandboxes' life, and what its other routes share. As there, unknown fields
 * are ignored.
 */
final class E2bRoutes {
  static final String PREFIX = "/e2b/";

  private static final int MAX_PAGE = 100;

  private E2bRoutes() {}

  static List<Route> all() {
    List<Route> routes = new ArrayList<>();
    // Clients of different ages use either.
    for (String root : List.of(PREFIX + "sandboxes", PREFIX + "v2/sandboxes")) {
      String one = root + "/{id}";
      routes.addAll(
          List.of(
              Route.post(root, E2bRoutes::create),
              Route.get(root, E2bRoutes::list),
              Route.get(
                  one,
                  request -> with(request, sandbox -> request.answer(200, sandbox.describe()))),
              Route.delete(one, request -> change(request, E2bSandbox::kill)),
              Route.post(one + "/timeout", E2bRoutes::setTimeout),
              Route.post(one + "/pause", E2bRoutes::pause),
              Route.post(one + "/connect", request -> connect(request, 200)),
              Route.post(one + "/resume", request -> connect(request, 201))));
    }
    routes.add(
        own(HttpMethod.GET, "health", (request, sandbox) -> request.reply.status(204).end()));
    routes.addAll(E2bCodeRoutes.all());
    routes.addAll(E2bFileRoutes.all());
    routes.addAll(E2bProcessRoutes.all());
    for (HttpMethod method :
        List.of(
            HttpMethod.GET, HttpMethod.POST, HttpMethod.PUT, HttpMethod.PATCH, HttpMethod.DELETE)) {
      routes.add(new Route(method, PREFIX + "<rest>", Route.Audience.ANYONE, E2bRoutes::refuse));
    }
    return routes;
  }

  /**
   * A route of one running sandbox, which has that sandbox's token in place of a key. A client that
   * goes interrupts it.
   */
  static Route own(HttpMethod method, String path, BiConsumer<Request, E2bSandbox> work) {
    return new Route(
        method,
        PREFIX + path,
        Route.Audience.SANDBOXES,
        request -> request.blockingOnCall(() -> work.accept(request, runningSandboxOf(request))));
  }

  static Fields fieldsOf(Request request) {
    return Fields.parse(request.json());
  }

  private static E2bSandbox runningSandboxOf(Request request) {
    HttpFields headers = request.head.headers();
    if (String.valueOf(headers.get("Authorization")).matches("Basic (?!dXNlcjo=).*")) {
      throw Problem.notOffered("Any user but the sandbox's own");
    }
    return new Sandboxes(request.caller())
        .findRunning(
            requireNonNullElse(headers.get("E2b-Sandbox-Id"), ""),
            SandboxToken.of(headers).secret())
        .orElseThrow(
            () ->
                new Problem(
                    502,
                    "The sandbox was not found. It has timed out, or has been paused or killed."));
  }

  private static void create(Request request) {
    Fields fields = fieldsOf(request);
    request.blocking(
        () ->
            request.answer(
                201, withToken(request, new Sandboxes(request.caller()).create(fields))));
  }

  private static void list(Request request) {
    int limit = (int) request.head.number("limit", MAX_PAGE, MAX_PAGE);
    String after = requireNonNullElse(request.head.queryParameter("nextToken"), "");
    Predicate<E2bSandbox> isWanted = filterOf(request.head);
    request.blocking(
        () -> {
          Sandboxes.Page page = new Sandboxes(request.caller()).page(after, limit);
          if (page.next() != null) {
            request.reply.header("X-Next-Token", page.next());
          }
          request.answerJson(
              200,
              Json.plain(
                  page.sandboxes().stream().filter(isWanted).map(E2bSandbox::describe).toList()));
        });
  }

  private static Predicate<E2bSandbox> filterOf(Request.Head head) {
    for (String name : List.of("order", "startedAfter", "template")) {
      if (head.queryParameter(name) != null) {
        throw Problem.notOffered("Listing by " + name);
      }
    }
    // The clients encode each of the metadata's names and values twice.
    Map<String, String> metadata = new HashMap<>();
    for (String pair : requireNonNullElse(head.queryParameter("metadata"), "").split("&", -1)) {
      List<String> parts =
          Stream.of(pair.split("=", 2))
              .map(part -> Request.decoded("metadata", Request.decoded("metadata", part)))
              .toList();
      if (parts.size() == 2) {
        metadata.put(parts.get(0), parts.get(1));
      }
    }
    String states =
        Stream.of(String.valueOf(head.query()).split("&", -1))
            .filter(pair -> pair.startsWith("state="))
            .collect(Collectors.joining());
    return sandbox ->
        sandbox.metadata().entrySet().containsAll(metadata.entrySet())
            && (states.isEmpty() || states.contains(sandbox.isPaused() ? "paused" : "running"));
  }

  private static void setTimeout(Request request) {
    Instant end = E2bSandbox.endAfter(fieldsOf(request));
    change(
        request,
        sandbox -> {
          if (sandbox.isPaused()) {
            throw new Problem(404, "The sandbox is paused. Connect to it first.");
          }
          sandbox.runUntil(end);
        });
  }

  private static void pause(Request request) {
    checkKeepsMemory(fieldsOf(request));
    change(
        request,
        sandbox -> {
          if (sandbox.isPaused()) {
            throw new Problem(409, "The sandbox is paused already.");
          }
          sandbox.pause();
        });
  }

  private static void connect(Request request, int status) {
    Fields fields = fieldsOf(request);
    checkKeepsMemory(fields);
    Instant end = E2bSandbox.endAfter(fields);
    with(
        request,
        sandbox -> {
          if (sandbox.isPaused() || end.isAfter(sandbox.end())) {
            sandbox.runUntil(end);
          }
          request.answer(status, withToken(request, sandbox));
        });
  }

  private static void checkKeepsMemory(Fields fields) {
    if (!fields.flag("memory").orElse(true)) {
      throw Problem.notOffered("Keeping a sandbox's files without its memory");
    }
  }

  private static Map<String, @Nullable Object> withToken(Request request, E2bSandbox sandbox) {
    String token =
        SandboxToken.issue(
            request.caller().tenant(), Gate.keyHashOf(request.head.headers()), sandbox.secret());
    Map<String, @Nullable Object> members = sandbox.describe();
    // Some of the clients' requests have only the second.
    members.put("envdAccessToken", token);
    members.put("trafficAccessToken", token);
    return members;
  }

  private static void with(Request request, Consumer<E2bSandbox> work) {
    request.blocking(
        () ->
            work.accept(
                new Sandboxes(request.caller())
                    .find(request.id())
                    .orElseThrow(() -> Problem.noSuch("sandbox"))));
  }

  private static void change(Request request, Consumer<E2bSandbox> change) {
    with(
        request,
        sandbox -> {
          change.accept(sandbox);
          request.reply.status(204).end();
        });
  }

  private static void refuse(Request request) {
    throw Problem.notOffered(request.head.method() + " /" + request.pathParameter("rest"));
  }
}
