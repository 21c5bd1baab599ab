package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNull;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.mcp.CodeTools;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * MCP's streamable HTTP, without protocol sessions: each tenant has a server, and each request a
 * key.
 */
final class McpRoutes {
  private static final String CALLER = "caller";

  private final Sandbox sandbox;
  private final Map<String, Transport> byTenant = new ConcurrentHashMap<>();

  McpRoutes(Sandbox sandbox) {
    this.sandbox = sandbox;
  }

  List<Route> all() {
    return List.of(Route.post("/mcp", this::receive));
  }

  private void receive(Request request) {
    Caller caller = request.caller();
    Transport transport =
        byTenant.computeIfAbsent(caller.tenant().name(), unused -> serverFor(caller.tenant()));
    String version = request.context.header("MCP-Protocol-Version");
    if (version != null && !transport.protocolVersions().contains(version)) {
      throw Problem.in("MCP-Protocol-Version", "must be one of " + transport.protocolVersions());
    }
    if (messageIn(request.json()) instanceof McpSchema.JSONRPCRequest call) {
      if (call.method().equals(McpSchema.METHOD_TOOLS_CALL) && !isToolCall(call.params())) {
        var error =
            Json.object(
                "code",
                McpSchema.ErrorCodes.INVALID_PARAMS,
                "message",
                "A call needs a name, and arguments that are an object.");
        request.answer(200, Json.object("jsonrpc", "2.0", "id", call.id(), "error", error));
        return;
      }
      var context = McpTransportContext.create(Map.of(CALLER, caller));
      request.answerLater(
          requireNonNull(transport.handler)
              .handleRequest(context, call)
              .map(Json::plain)
              .toFuture());
    } else {
      request.context.status(202);
    }
  }

  private static boolean isToolCall(@Nullable Object params) {
    return params instanceof Map<?, ?> members
        && members.get("name") instanceof String
        && (members.get("arguments") == null || members.get("arguments") instanceof Map);
  }

  private static McpSchema.JSONRPCMessage messageIn(String json) {
    try {
      return McpSchema.deserializeJsonRpcMessage(McpJsonDefaults.getMapper(), json);
    } catch (IOException | RuntimeException e) {
      throw new Problem(400, "The body is not one JSON-RPC message.");
    }
  }

  private Transport serverFor(Tenant tenant) {
    var transport = new Transport();
    var server = McpServer.async(transport).serverInfo(CodeTools.SERVER_NAME, CodeTools.VERSION);
    for (CodeTools.Tool tool : new CodeTools(sandbox, tenant).all()) {
      server.toolCall(
          tool.definition(),
          (context, call) -> tool.call((Caller) requireNonNull(context.get(CALLER)), call));
    }
    server.build();
    return transport;
  }

  private static final class Transport implements McpStatelessServerTransport {
    volatile @Nullable McpStatelessServerHandler handler;

    @Override
    public void setMcpHandler(McpStatelessServerHandler handler) {
      this.handler = handler;
    }

    @Override
    public Mono<Void> closeGracefully() {
      return Mono.empty();
    }
  }
}
