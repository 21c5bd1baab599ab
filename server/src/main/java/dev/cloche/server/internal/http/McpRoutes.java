package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.mcp.McpEndpoint;
import dev.cloche.server.internal.mcp.Progress;
import dev.cloche.server.internal.mcp.StatelessRevision;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.McpJson;
import dev.cloche.server.internal.request.Problem;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * MCP's streamable HTTP. Each tenant has an endpoint, and each request a key. A protocol session
 * holds no state: its id only tells whose request a cancellation means.
 */
final class McpRoutes {
  private static final String SESSION = "MCP-Session-Id";
  private static final String VERSION = "MCP-Protocol-Version";

  /** JSON-RPC has no code for this, so it is that of the Language Server Protocol. */
  private static final int CANCELLED = -32800;

  private final Sandbox sandbox;
  private final Map<String, McpEndpoint> byTenant = new ConcurrentHashMap<>();

  McpRoutes(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  List<Route> all() {
    return List.of(Route.post("/mcp", this::receive));
  }

  private void receive(Request request) {
    Caller caller = request.caller();
    McpEndpoint endpoint =
        byTenant.compute(
            caller.tenant().name(),
            (unused, known) ->
                known == null
                    ? new McpEndpoint(sandbox, caller.tenant())
                    : known.offering(caller.tenant()));

    String client =
        Objects.requireNonNullElseGet(
            request.head.headers().get(SESSION), () -> UUID.randomUUID().toString());
    McpSchema.JSONRPCMessage message =
        McpJson.parse(request.json())
            .orElseThrow(() -> new Problem(400, "The body is not one JSON-RPC message."));
    String version = request.head.headers().get(VERSION);
    if (message instanceof McpSchema.JSONRPCRequest call
        && (StatelessRevision.isUsedBy(call) || StatelessRevision.VERSION.equals(version))) {
      StatelessRevision.mismatchIn(call, request.head.headers()::get)
          .or(() -> StatelessRevision.faultIn(call, endpoint.protocolVersions()))
          .ifPresentOrElse(
              fault -> request.answerJson(fault.status(), fault.json()),
              () -> answerStateless(request, call, endpoint));
    } else if (version != null && !endpoint.protocolVersions().contains(version)) {
      throw Problem.in(VERSION, "must be one of " + endpoint.protocolVersions());
    } else if (message instanceof McpSchema.JSONRPCRequest call) {
      if (call.method().equals(McpSchema.METHOD_INITIALIZE)) {
        request.reply.header(SESSION, UUID.randomUUID().toString());
      }
      answer(request, call, endpoint.answer(call, caller, client));
    } else {
      endpoint.notice(message, caller, client);
      request.reply.status(202).end();
    }
  }

  /** In this revision a client cancels by disconnecting. */
  private static void answerStateless(
      Request request, McpSchema.JSONRPCRequest call, McpEndpoint endpoint) {
    CompletableFuture<String> response =
        endpoint.answer(call, request.caller(), UUID.randomUUID().toString());
    request.onGone(() -> response.cancel(true));
    answer(request, call, response);
  }

  private static void answer(
      Request request, McpSchema.JSONRPCRequest call, CompletableFuture<String> response) {
    // The client ignores the answer to what it has cancelled, but its request must have one.
    CompletableFuture<String> json =
        response.exceptionallyCompose(
            failure ->
                response.isCancelled()
                    ? CompletableFuture.completedFuture(
                        McpEndpoint.error(call.id(), CANCELLED, "The request was cancelled."))
                    : response);
    if (!Progress.isWantedBy(call)
        || !String.valueOf(request.head.headers().get("Accept")).contains(EventStream.TYPE)) {
      request.when(json, text -> request.answerJson(200, text));
      return;
    }
    Reply reply = EventStream.begin(request.reply);
    request.when(
        Progress.until(
                json,
                call,
                notification -> reply.write(eventOf(notification)).exceptionally(gone -> null))
            .thenCompose(quiet -> json),
        text -> {
          request.holdOutcome(text.length());
          reply.end(new ByteArrayInputStream(eventOf(text).getBytes(UTF_8)));
        });
  }

  private static String eventOf(String json) {
    return "event: message\ndata: " + json + "\n\n";
  }
}
