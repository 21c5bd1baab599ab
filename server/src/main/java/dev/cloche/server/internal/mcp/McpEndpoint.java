package dev.cloche.server.internal.mcp;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.JsonScan;
import dev.cloche.spi.Value;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** One tenant's MCP server, apart from how messages travel. */
public final class McpEndpoint {
  /** Request ids are a client's own, so one client cannot cancel another's. */
  private record Running(@Nullable String user, String client, @Nullable Object requestId) {}

  private static final String CALLER = "caller";
  private static final String CANCELLED = "notifications/cancelled";

  private static final McpJsonMapper MAPPER =
      new JacksonMcpJsonMapper(
          JsonMapper.builder(
                  JsonFactory.builder()
                      .streamReadConstraints(
                          StreamReadConstraints.builder()
                              .maxStringLength(Integer.MAX_VALUE)
                              .maxNumberLength(JsonScan.MAX_DIGITS)
                              .build())
                      .build())
              .addModule(new SimpleModule().addDeserializer(Number.class, new ExactNumbers()))
              .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
              .build());

  private final Transport transport = new Transport();
  private final Map<Running, CompletableFuture<String>> running = new ConcurrentHashMap<>();

  /** Offers the tenant's {@link CodeTools}. */
  public McpEndpoint(Sandbox sandbox, Tenant tenant) {
    var server =
        McpServer.async(transport)
            .jsonMapper(MAPPER)
            .serverInfo(CodeTools.SERVER_NAME, CodeTools.VERSION);
    for (CodeTools.Tool tool : new CodeTools(sandbox, tenant).all()) {
      server.toolCall(
          tool.definition(),
          (context, call) -> tool.call((Caller) requireNonNull(context.get(CALLER)), call));
    }
    server.build();
  }

  /** Reads text that should be one JSON-RPC message. */
  public static Optional<McpSchema.JSONRPCMessage> parse(String json) {
    try {
      return Optional.of(McpSchema.deserializeJsonRpcMessage(MAPPER, json));
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }

  /** The JSON of an error response. */
  public static String error(@Nullable Object requestId, int code, String message) {
    return Json.plain(
        Json.object(
            "jsonrpc",
            "2.0",
            "id",
            requestId,
            "error",
            Json.object("code", code, "message", message)));
  }

  /** The revisions of the protocol that it speaks. */
  public List<String> protocolVersions() {
    return transport.protocolVersions();
  }

  /**
   * Returns the JSON of a request's response. It is cancelled if the client cancels the request.
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  public CompletableFuture<String> answer(
      McpSchema.JSONRPCRequest request, Caller caller, String client) {
    String fault = faultIn(request);
    if (fault != null) {
      return CompletableFuture.completedFuture(
          error(request.id(), McpSchema.ErrorCodes.INVALID_PARAMS, fault));
    }
    var context = McpTransportContext.create(Map.of(CALLER, caller));
    CompletableFuture<String> response =
        Mono.defer(() -> requireNonNull(transport.handler).handleRequest(context, request))
            .map(Json::plain)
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

  /** The SDK would call these internal errors. */
  private static @Nullable String faultIn(McpSchema.JSONRPCRequest request) {
    if (request.method().equals(McpSchema.METHOD_TOOLS_CALL) && !isToolCall(request.params())) {
      return "A call needs a name, and arguments that are an object.";
    }
    boolean needsNone =
        request.params() == null && !request.method().equals(McpSchema.METHOD_INITIALIZE);
    return needsNone || request.params() instanceof Map
        ? null
        : "The parameters must be an object.";
  }

  private static boolean isToolCall(@Nullable Object params) {
    return params instanceof Map<?, ?> members
        && members.get("name") instanceof String
        && (members.get("arguments") == null || members.get("arguments") instanceof Map);
  }

  /** Reads numbers as the other routes do, so that fractions keep their digits. */
  private static final class ExactNumbers extends JsonDeserializer<Number> {
    @Override
    public Number deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return (Number) requireNonNull(Value.parse(parser.getText()).toJava());
    }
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
