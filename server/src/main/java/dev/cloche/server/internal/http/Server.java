package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ServerSettings;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.MethodNotAllowedResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP server. A request passes the {@link Gate}, and then one {@link Route} calls the library.
 */
public final class Server implements AutoCloseable {
  private static final Pattern NAMES_USER = Pattern.compile("(^|&)user(=|&|$)");

  private final ServerSettings settings;
  private final Metrics metrics = new Metrics();
  private final Sandbox sandbox;
  private final Gate gate;
  private final Capacity capacity;
  private final List<Route> routes = new ArrayList<>();
  private final Javalin javalin;
  private volatile boolean isWarm;
  private volatile boolean isDraining;

  /** Makes a server that does not listen yet. */
  public Server(Config config, boolean isOnLoopback) {
    settings = config.server();
    sandbox = config.sandbox().audit(metrics).build();
    gate = new Gate(config.tenants(), settings, isOnLoopback);
    capacity = new Capacity(settings.maxBodyBytes());
    metrics.watch(sandbox, capacity);
    routes.addAll(JobRoutes.all());
    routes.addAll(WorkspaceRoutes.all());
    routes.addAll(new AuditRoutes(settings.audit()).all());
    routes.addAll(PistonRoutes.all());
    routes.addAll(new McpRoutes(sandbox).all());
    routes.addAll(new OpenRoutes(metrics, () -> isWarm && !isDraining).all());
    javalin = Javalin.create(this::configure);
  }

  /** Listens, and returns the port. */
  public int start(String host, int port) {
    return javalin.start(host, port).port();
  }

  /** Makes it ready. It answers meanwhile, but slowly. */
  public void warmUp() {
    try {
      sandbox.warmUp(settings.warmUp());
    } catch (IllegalStateException e) {
      if (!isDraining) {
        throw e;
      }
    }
    isWarm = true;
  }

  /** Refuses new requests, lets the others finish, and cancels those that take too long. */
  @Override
  public void close() {
    isDraining = true;
    capacity.awaitIdle(settings.drainTimeout());
    sandbox.close();
    capacity.awaitIdle(Duration.ofSeconds(3));
    javalin.stop();
    capacity.close();
  }

  List<Route> routes() {
    return routes;
  }

  private void configure(JavalinConfig config) {
    config.startup.showJavalinBanner = false;
    config.startup.showOldJavalinVersionWarning = false;
    config.startup.startupWatcherEnabled = false;
    config.http.prefer405over404 = true;
    config.http.compressionStrategy = CompressionStrategy.NONE;
    config.router.ignoreTrailingSlashes = false;
    config.requestLogger.http((context, millis) -> metrics.answered(context.statusCode()));
    routes.forEach(
        route ->
            config.routes.addHttpHandler(
                route.method(), route.path(), context -> handle(route, context)));
    // Javalin would answer any HEAD with 200.
    routes.stream()
        .filter(route -> route.method().equals(HandlerType.GET))
        .forEach(route -> config.routes.head(route.path(), context -> handle(route, context)));
    config.routes.exception(
        MethodNotAllowedResponse.class,
        (failure, context) -> {
          String methods = String.join(", ", failure.getDetails().values());
          refuse(
              new Problem(405, "The route takes only " + methods + "."),
              context.header("Allow", methods));
        });
    config.routes.exception(
        HttpResponseException.class,
        (failure, context) ->
            refuse(
                new Problem(
                    failure.getStatus(), "There is no such route. /openapi.json lists them."),
                context));
    config.routes.exception(
        Exception.class, (failure, context) -> refuse(problemOf(failure), context));
  }

  private void handle(Route route, Context context) {
    context.header("X-Content-Type-Options", "nosniff");
    Caller caller = null;
    if (route.isOpen()) {
      gate.checkAddressing(context);
    } else {
      caller = new Caller(sandbox, gate.admit(context), userIn(context));
    }
    var request = new Request(context, caller, capacity);
    // Javalin's own hooks are skipped when the client has left.

    org.eclipse.jetty.server.Request.addCompletionListener(
        ServletContextRequest.getServletContextRequest(context.req()),
        failure -> request.release());
    if (isDraining && !route.isOpen()) {
      throw draining();
    }
    try {
      route.handler().accept(request);
    } catch (SandboxFullException full) {
      if (gate.mayRefuseAtOnce(request.caller().tenant())) {
        throw full;
      }
      Executor later = CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS, Runnable::run);
      context.future(
          () -> CompletableFuture.runAsync(() -> refuse(problemOf(full), context), later));
    }
  }

  /** Javalin drops a parameter that it cannot decode, and no user is not the same as a bad one. */
  private static @Nullable String userIn(Context context) {
    String user = context.queryParam("user");
    if (user == null && NAMES_USER.matcher(String.valueOf(context.queryString())).find()) {
      throw Problem.in("user", "is not percent-encoded");
    }
    return user;
  }

  private Problem problemOf(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (isDraining && cause instanceof IllegalStateException) {
      return draining();
    }
    return Problem.of(cause)
        .orElseGet(
            () -> {
              System.getLogger("dev.cloche")
                  .log(System.Logger.Level.ERROR, "A request failed inside Cloche", cause);
              return new Problem(500, "Cloche failed; the server's log has the cause.");
            });
  }

  private static Problem draining() {
    return new Problem(503, "The server is shutting down. Try again.");
  }

  private static void refuse(Problem problem, Context context) {
    int status = problem.status();
    context.status(status);
    switch (status) {
      case 401 -> context.header("WWW-Authenticate", "Bearer");
      case 413 -> context.header("Connection", "close");
      case 429, 503 -> context.header("Retry-After", "1");
      default -> {}
    }
    if (context.path().startsWith(PistonRoutes.PREFIX)) {
      context
          .contentType("application/json")
          .result(Json.plain(Json.object("message", problem.getMessage())).getBytes(UTF_8));
      return;
    }
    var document =
        Json.object(
            "type",
            "about:blank",
            "title",
            context.status().getMessage(),
            "status",
            status,
            "detail",
            problem.getMessage());
    if (problem.field() != null) {
      document.put("field", problem.field());
    }
    context.contentType("application/problem+json").result(Json.plain(document).getBytes(UTF_8));
  }
}
