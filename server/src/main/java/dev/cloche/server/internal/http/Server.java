package dev.cloche.server.internal.http;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ServerSettings;
import dev.cloche.server.internal.request.Problem;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.eclipse.jetty.http.UriCompliance;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.component.LifeCycle;
import org.eclipse.jetty.util.thread.QueuedThreadPool;

/** The HTTP server: its parts, its start and its end. {@link Dispatcher} has a request's way. */
public final class Server implements AutoCloseable {
  /** None of them waits for a client or for a call. */
  private static final int MAX_THREADS = 64;

  private static final int HEAP_PER_CONNECTION = 32 * 1024;
  private static final int BACKLOG = 1024;

  /** A slow reader shows progress only as a part of this drains. */
  private static final int SEND_BUFFER_BYTES = 128 * 1024;

  private final Config config;
  private final boolean isOnLoopback;
  private final Sandbox sandbox;
  private final Lifecycle lifecycle;
  private final Capacity capacity;
  private final Clients clients;
  private final Receipts receipts;
  private final List<Route> routes = new ArrayList<>();
  private final org.eclipse.jetty.server.Server jetty =
      new org.eclipse.jetty.server.Server(new QueuedThreadPool(MAX_THREADS));

  /** Makes a server that does not listen yet. */
  public Server(Config config, boolean isOnLoopback) {
    this.config = config;
    this.isOnLoopback = isOnLoopback;
    ServerSettings settings = config.server();
    var metrics = new Metrics();
    var tenantMetrics = new TenantMetrics(config);
    sandbox = config.newSandbox(metrics, tenantMetrics);
    lifecycle = new Lifecycle(settings.audit());
    capacity = new Capacity(jetty.getThreadPool());
    clients = new Clients(settings.requestTimeout());
    receipts = new Receipts(settings.database());
    metrics.watch(sandbox, capacity, settings.audit());
    tenantMetrics.watch(sandbox);
    routes.addAll(JobRoutes.all());
    routes.addAll(SessionRoutes.all());
    routes.addAll(ProgramRoutes.all());
    routes.addAll(WorkspaceRoutes.all());
    routes.addAll(WorkspaceFileRoutes.all());
    routes.addAll(WorkspaceProcessRoutes.all());
    routes.addAll(new AuditRoutes(settings.audit()).all());
    routes.addAll(PistonRoutes.all());
    routes.addAll(new McpRoutes(sandbox).all());
    routes.addAll(new OpenRoutes(metrics, lifecycle).all());
    routes.addAll(new OperatorRoutes(tenantMetrics, this::reload).all());
    Dispatcher.Tally tally =
        (tenant, status) -> {
          metrics.answered(status);
          if (tenant != null) {
            tenantMetrics.answered(tenant, status);
          }
        };
    jetty.setHandler(
        new Dispatcher(
            config,
            sandbox,
            new Router(Stream.concat(routes.stream(), E2bRoutes.all().stream()).toList()),
            new Gate(isOnLoopback),
            clients,
            capacity,
            lifecycle,
            new Idempotency(receipts),
            tally));
    jetty.setErrorHandler(
        (request, response, done) -> {
          var reply =
              new Reply(
                  response, done, clients.of(request.getConnectionMetaData().getConnection()));
          reply
              .header("Connection", "close")
              .refuse(
                  new Problem(
                      response.getStatus(),
                      "The request is not valid HTTP: "
                          + request.getAttribute(ErrorHandler.ERROR_MESSAGE)
                          + "."));
          return true;
        });
  }

  /** Listens, and returns the port. */
  public int start(String host, int port) throws IOException {
    var http = new HttpConfiguration();
    http.setSendServerVersion(false);
    // A workspace's file may have any name, and no path is ever mapped to one of the host's.
    http.setUriCompliance(UriCompliance.LEGACY);
    var connector = new ServerConnector(jetty, new HttpConnectionFactory(http));
    connector.setHost(host);
    connector.setPort(port);
    connector.setAcceptQueueSize(BACKLOG);
    connector.setAcceptedSendBufferSize(SEND_BUFFER_BYTES);
    connector.setIdleTimeout(config.server().requestTimeout().toMillis());
    connector.addEventListener(clients);
    connector.open();
    jetty.addConnector(connector);
    jetty.addBean(
        new NetworkConnectionLimit(
            (int)
                Math.min(Integer.MAX_VALUE, Runtime.getRuntime().maxMemory() / HEAP_PER_CONNECTION),
            jetty));
    LifeCycle.start(jetty);
    return connector.getLocalPort();
  }

  /** Makes it ready. It answers meanwhile, but slowly. */
  public void warmUp() {
    try {
      sandbox.warmUp(config.server().warmUp());
    } catch (IllegalStateException e) {
      if (!lifecycle.isDraining) {
        throw e;
      }
    }
    lifecycle.isWarm = true;
  }

  /** See {@link Config#reload}. */
  public void reload() {
    config.reload(!isOnLoopback);
  }

  /**
   * Says that it is not ready, and serves on for a while. Then it refuses new requests, lets the
   * others finish, and cancels those that take too long.
   */
  @Override
  public void close() {
    lifecycle.isLeaving = true;
    if (jetty.isStarted()) {
      new CompletableFuture<Boolean>()
          .completeOnTimeout(true, config.server().drainDelay().toMillis(), TimeUnit.MILLISECONDS)
          .join();
    }
    lifecycle.isDraining = true;
    capacity.awaitIdle(config.server().drainTimeout());
    sandbox.close();
    capacity.awaitIdle(Duration.ofSeconds(3));
    LifeCycle.stop(jetty);
    clients.close();
    capacity.close();
    receipts.close();
  }

  /** Those of openapi.yaml, which leaves out E2B's. */
  List<Route> routes() {
    return routes;
  }
}
