package dev.cloche.server.internal.http;

import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.server.internal.config.Access;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Problem;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.jspecify.annotations.Nullable;

/** Takes a request through the {@link Gate}, reads its body, and hands it to its {@link Route}. */
final class Dispatcher extends Handler.Abstract {
  /** Is told of each answer, and of its tenant if that is known. */
  interface Tally {
    void answered(@Nullable Tenant tenant, int status);
  }

  private final Config config;
  private final Sandbox sandbox;
  private final Router router;
  private final Gate gate;
  private final Clients clients;
  private final Capacity capacity;
  private final Lifecycle lifecycle;
  private final Tally tally;
  private final Idempotency idempotency;

  Dispatcher(
      Config config,
      Sandbox sandbox,
      Router router,
      Gate gate,
      Clients clients,
      Capacity capacity,
      Lifecycle lifecycle,
      Idempotency idempotency,
      Tally tally) {
    this.idempotency = idempotency;
    this.config = config;
    this.sandbox = sandbox;
    this.router = router;
    this.gate = gate;
    this.clients = clients;
    this.capacity = capacity;
    this.lifecycle = lifecycle;
    this.tally = tally;
  }

  @Override
  public boolean handle(
      org.eclipse.jetty.server.Request arrival, Response response, Callback done) {
    new Visit(arrival, response, done).begin();
    return true;
  }

  private Problem problemOf(Throwable failure) {
    Throwable cause =
        failure instanceof CompletionException && failure.getCause() != null
            ? failure.getCause()
            : failure;
    if (lifecycle.isDraining && cause instanceof IllegalStateException) {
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

  /** One request, from its headers to the end of its answer. */
  private final class Visit {
    private final org.eclipse.jetty.server.Request arrival;
    private final Response response;
    private final Client client;
    private final Reply reply;
    private final Access access = config.holdAccess();
    private @Nullable Tenant tenant;
    private Capacity.@Nullable Tab tab;

    Visit(org.eclipse.jetty.server.Request arrival, Response response, Callback done) {
      this.arrival = arrival;
      this.response = response;
      client = clients.of(arrival.getConnectionMetaData().getConnection());
      Callback sent = Callback.from(() -> awaitNextRequest(done), done::failed);
      reply = new Reply(response, Callback.from(this::end, sent), client);
    }

    void begin() {
      client.beginRequest();
      if (lifecycle.isLeaving) {
        reply.header("Connection", "close");
      }
      try {
        Router.Match match =
            router.find(
                arrival.getMethod(),
                arrival.getHttpURI().getPath(),
                methods -> reply.header("Allow", methods));
        Route route = match.route();
        Request request =
            admit(
                route,
                new Request.Head(
                    arrival.getMethod(),
                    match.parameters(),
                    arrival.getHttpURI().getQuery(),
                    arrival.getHeaders()));
        if (route.takesBody()) {
          request.when(
              Body.read(arrival, client, config.server().maxBodyBytes(), request::hold),
              body -> {
                request.received(body);
                if (route.audience() == Route.Audience.TENANTS) {
                  idempotency.handle(request, body, () -> route.handler().accept(request));
                } else {
                  route.handler().accept(request);
                }
              });
        } else {
          route.handler().accept(request);
        }
      } catch (RuntimeException | Error e) {
        refuse(e);
      }
    }

    private Request admit(Route route, Request.Head head) {
      boolean hasToken = route.audience() == Route.Audience.SANDBOXES;
      gate.checkAddressing(head.headers(), access, hasToken);
      Caller caller = null;
      if (route.audience() == Route.Audience.OPERATORS) {
        gate.admitOperator(head.headers(), access);
      } else if (!route.isOpen()) {
        tenant =
            hasToken
                ? SandboxToken.of(head.headers()).tenantIn(access)
                : gate.tenantOf(head.headers(), access);
        gate.checkRate(tenant);
        caller =
            new Caller(
                sandbox,
                tenant,
                route.path().startsWith(E2bRoutes.PREFIX) ? null : head.queryParameter("user"));
      }
      tab = capacity.open(tenant == null ? "" : tenant.name());
      if (lifecycle.isDraining && !route.isOpen()) {
        throw draining();
      }
      return new Request(head, arrival, reply, client, caller, tab, this::refuse);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Refusing cannot fail.
    private void refuse(Throwable failure) {
      Problem problem = problemOf(failure);
      boolean isOverload =
          failure instanceof SandboxFullException
              || failure.getCause() instanceof SandboxFullException;
      if (isOverload && tenant != null && !gate.mayRefuseAtOnce(tenant)) {
        arrival
            .getComponents()
            .getScheduler()
            .schedule(() -> reply.refuse(problem), 1, TimeUnit.SECONDS);
      } else {
        reply.refuse(problem);
      }
    }

    private void awaitNextRequest(Callback done) {
      UnreadBody.drop(
          arrival,
          client,
          () -> {
            // Before Jetty hears of it, since it then starts on that request.
            client.awaitRequest();
            done.succeeded();
          });
    }

    private void end() {
      client.forgetOnGone();
      tally.answered(tenant, response.getStatus());
      if (tab != null) {
        tab.close();
      }
      access.release();
    }
  }
}
