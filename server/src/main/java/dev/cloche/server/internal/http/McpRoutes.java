package dev.cloche.server.internal.http;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.mcp.McpEndpoint;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.McpJson;
import dev.cloche.server.internal.request.Problem;
import io.modelcontextprotocol.spec.McpSchema;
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
    String version = request.head.headers().get(VERSION);
    if (version != null && !endpoint.protocolVersions().contains(version)) {
      throw Problem.in(VERSION, "must be one of " + endpoint.protocolVersions());
    }
    String client =
        Objects.requireNonNullElseGet(
            request.head.headers().get(SESSION), () -> UUID.randomUUID().toString());
    McpSchema.JSONRPCMessage message =
        McpJson.parse(request.json())
            .orElseThrow(() -> new Problem(400, "The body is not one JSON-RPC message."));
    if (message instanceof McpSchema.JSONRPCRequest call) {
      if (call.method().equals(McpSchema.METHOD_INITIALIZE)) {
        request.reply.header(SESSION, UUID.randomUUID().toString());
      }
      CompletableFuture<String> response = endpoint.answer(call, caller, client);
      // The client ignores this answer, but its request must have one.
      request.when(
          response.exceptionallyCompose(
              failure ->
                  response.isCancelled()
                      ? CompletableFuture.completedFuture(
                          McpEndpoint.error(call.id(), CANCELLED, "The request was cancelled."))
                      : response),
          json -> request.answerJson(200, json));
    } else {
      endpoint.notice(message, caller, client);
      request.reply.status(202).end();
    }
  }
}
