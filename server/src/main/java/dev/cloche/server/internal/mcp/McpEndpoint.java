package dev.cloche.server.internal.mcp;

import static java.util.Objects.requireNonNull;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.McpJson;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One tenant's MCP server, apart from how messages travel. */
public final class McpEndpoint {
  /** Request ids are a client's own, so one client cannot cancel another's. */
  private record Running(@Nullable String user, String client, @Nullable Object requestId) {}

  private static final String CALLER = "caller";
  private static final String CANCELLED = "notifications/cancelled";

  private final Transport transport = new Transport();
  private final List<String> toolNames = new ArrayList<>();
  private final Map<Running, CompletableFuture<String>> running;
  private final Sandbox sandbox;
  private final Tenant tenant;

  /** Offers the tenant's {@link CodeTools}. */
  public McpEndpoint(Sandbox sandbox, Tenant tenant) {
    this(sandbox, tenant, new ConcurrentHashMap<>());
  }

  private McpEndpoint(
      Sandbox sandbox, Tenant tenant, Map<Running, CompletableFuture<String>> running) {
    this.sandbox = sandbox;
    this.tenant = tenant;
    this.running = running;
    var server =
        McpServer.async(transport)
            .jsonMapper(McpJson.MAPPER)
            .serverInfo(CodeTools.SERVER_NAME, CodeTools.VERSION);
    for (CodeTools.Tool tool : new CodeTools(sandbox, tenant).all()) {
      toolNames.add(tool.definition().name());
      server.toolCall(
          tool.definition(),
          (context, call) -> tool.call((Caller) requireNonNull(context.get(CALLER)), call));
    }
    server.build();
  }

  /**
   * Returns the endpoint for the tenant as a reload has left it. Running requests can still be
   * cancelled.
   */
  public McpEndpoint offering(Tenant current) {
    return current.equals(tenant) ? this : new McpEndpoint(sandbox, current, running);
  }

  /** The JSON of an error response. */
  public static String error(@Nullable Object requestId, int code, String message) {
    var response =
        Json.object(
            "jsonrpc",
            "2.0",
            "id",
            requestId,
            "error",
            Json.object("code", code, "message", message));
    response.remove("id", null);
    return Json.plain(response);
  }

  /** The response to text that is no message, unless it is itself meant as a response. */
  public static Optional<String> refusalOf(String text) {
    Map<?, ?> members;
    try {
      members = Json.readPlain(text) instanceof Map<?, ?> object ? object : Map.of();
    } catch (UncheckedIOException e) {
      return Optional.of(error(null, McpSchema.ErrorCodes.PARSE_ERROR, "The line is not JSON."));
    }
    if (members.containsKey("error") || members.containsKey("result")) {
      return Optional.empty();
    }
    Object id = members.get("id");
    return Optional.of(
        error(
            id instanceof String || id instanceof Number ? id : null,
            McpSchema.ErrorCodes.INVALID_REQUEST,
            "The line is not one JSON-RPC message."));
  }

  /** The revisions of the protocol that it speaks. */
  public List<String> protocolVersions() {
    return Stream.concat(
            transport.protocolVersions().stream(), Stream.of(StatelessRevision.VERSION))
        .toList();
  }

  /**
   * Returns the JSON of a request's response. It is cancelled if the client cancels the request.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  public CompletableFuture<String> answer(
      McpSchema.JSONRPCRequest request, Caller caller, String client) {
    boolean isStateless = StatelessRevision.isUsedBy(request);
    Optional<StatelessRevision.Fault> refusal =
        isStateless ? StatelessRevision.faultIn(request, protocolVersions()) : Optional.empty();
    if (refusal.isPresent()) {
      return CompletableFuture.completedFuture(refusal.get().json());
    }
    String fault = faultIn(request);
    if (fault != null) {
      return CompletableFuture.completedFuture(
          error(request.id(), McpSchema.ErrorCodes.INVALID_PARAMS, fault));
    }
    var context = McpTransportContext.create(Map.of(CALLER, caller));
    CompletableFuture<String> response =
        Mono.defer(
                () ->
                    request.method().equals(StatelessRevision.DISCOVER)
                        ? Mono.just(StatelessRevision.discovery(request, protocolVersions()))
                        : requireNonNull(transport.handler).handleRequest(context, request))
            .map(
                answer ->
                    isStateless ? StatelessRevision.completed(request, answer) : Json.plain(answer))
            .onErrorReturn(
                IllegalArgumentException.class,
                error(
                    request.id(),
                    McpSchema.ErrorCodes.INVALID_PARAMS,
                    "The parameters are malformed."))
            .toFuture();
    var key = new Running(caller.user(), client, request.id());
    running.put(key, response);
    response.whenComplete((json, failure) -> running.remove(key, response));
    return response;
  }

  /** Takes a message that is not a request. Only a cancellation has any effect. */
  public void notice(McpSchema.JSONRPCMessage message, Caller caller, String client) {
    if (message instanceof McpSchema.JSONRPCNotification notification
        && CANCELLED.equals(notification.method())
        && notification.params() instanceof Map<?, ?> params) {
      CompletableFuture<String> response =
          running.get(new Running(caller.user(), client, params.get("requestId")));
      if (response != null) {
        response.cancel(true);
      }
    }
  }

  /** The SDK would call these internal errors, or not say what is wrong. */
  private @Nullable String faultIn(McpSchema.JSONRPCRequest request) {
    if (request.params() != null && !(request.params() instanceof Map)) {
      return "The parameters must be an object.";
    }
    Map<?, ?> params = request.params() instanceof Map<?, ?> given ? given : Map.of();
    return switch (request.method()) {
      case McpSchema.METHOD_INITIALIZE ->
          params.get("protocolVersion") instanceof String
              ? null
              : "The protocolVersion must be a string.";
      case McpSchema.METHOD_TOOLS_LIST ->
          params.get("cursor") == null ? null : "There is one page, and so no cursor.";
      case McpSchema.METHOD_TOOLS_CALL -> faultInCall(params.get("name"), params.get("arguments"));
      default -> null;
    };
  }

  private @Nullable String faultInCall(@Nullable Object name, @Nullable Object arguments) {
    if (!toolNames.contains(name)) {
      return "The name must be one of " + toolNames + ".";
    }
    return arguments == null || arguments instanceof Map
        ? null
        : "The arguments must be an object.";
  }

  private static final class Transport implements McpStatelessServerTransport {
    volatile @Nullable McpStatelessServerHandler handler;

    @Override
    public List<String> protocolVersions() {
      return List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);
    }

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
