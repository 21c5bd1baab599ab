package dev.cloche.server.internal.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.request.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * MCP's revision 2026-07-28, in which each request names its version and there is no handshake. The
 * SDK knows only the earlier ones, whose tools are the same.
 */
public final class StatelessRevision {
  /** Its name. */
  public static final String VERSION = "2026-07-28";

  static final String DISCOVER = "server/discover";

  private static final String META = "io.modelcontextprotocol/";
  private static final int HEADER_MISMATCH = -32020;
  private static final int UNSUPPORTED_VERSION = -32022;

  /** A reload may change a tenant's tools. */
  private static final int FRESH_MILLIS = 60_000;

  private static final Set<String> METHODS =
      Set.of(DISCOVER, McpSchema.METHOD_TOOLS_LIST, McpSchema.METHOD_TOOLS_CALL);

  /** A response that is an error, with its status over HTTP. */
  public record Fault(int status, String json) {}

  private StatelessRevision() {}

  /** Whether a request is of this revision or a later one. */
  public static boolean isUsedBy(McpSchema.JSONRPCRequest request) {
    return metaOf(request).containsKey(META + "protocolVersion")
        || request.method().equals(DISCOVER);
  }

  /** What is wrong with a request, whatever carries it. */
  public static Optional<Fault> faultIn(McpSchema.JSONRPCRequest request, List<String> versions) {
    Map<?, ?> meta = metaOf(request);
    if (!(meta.get(META + "protocolVersion") instanceof String version)
        || !(meta.get(META + "clientCapabilities") instanceof Map)) {
      return fault(
          400,
          request,
          McpSchema.ErrorCodes.INVALID_PARAMS,
          "The _meta needs " + META + "protocolVersion and clientCapabilities.");
    }
    if (!version.equals(VERSION)) {
      var error =
          Map.of(
              "code",
              UNSUPPORTED_VERSION,
              "message",
              "Unsupported protocol version",
              "data",
              Map.of("supported", versions, "requested", version));
      return Optional.of(
          new Fault(
              400, Json.plain(Json.object("jsonrpc", "2.0", "id", request.id(), "error", error))));
    }
    return METHODS.contains(request.method())
        ? Optional.empty()
        : fault(
            404,
            request,
            McpSchema.ErrorCodes.METHOD_NOT_FOUND,
            "There is no method " + request.method() + ".");
  }

  /** Whether the headers that gateways route by say what the body does. */
  public static Optional<Fault> mismatchIn(
      McpSchema.JSONRPCRequest request, Function<String, @Nullable String> headers) {
    Map<String, @Nullable Object> expected =
        Json.object(
            "MCP-Protocol-Version",
            metaOf(request).get(META + "protocolVersion"),
            "Mcp-Method",
            request.method());
    if (request.method().equals(McpSchema.METHOD_TOOLS_CALL)
        && request.params() instanceof Map<?, ?> params) {
      expected.put("Mcp-Name", params.get("name"));
    }
    for (var header : expected.entrySet()) {
      String given = headers.apply(header.getKey());
      if (header.getValue() instanceof String wanted
          && !wanted.equals(given)
          && !encoded(wanted).equals(given)) {
        return fault(
            400,
            request,
            HEADER_MISMATCH,
            "The header " + header.getKey() + " is missing, or differs from the body.");
      }
    }
    return Optional.empty();
  }

  static Map<?, ?> metaOf(McpSchema.JSONRPCRequest request) {
    return request.params() instanceof Map<?, ?> params
            && params.get("_meta") instanceof Map<?, ?> meta
        ? meta
        : Map.of();
  }

  static McpSchema.JSONRPCResponse discovery(
      McpSchema.JSONRPCRequest request, List<String> versions) {
    return McpSchema.JSONRPCResponse.result(
        request.id(),
        Map.of("supportedVersions", versions, "capabilities", Map.of("tools", Map.of())));
  }

  /** Returns a response's JSON, with what this revision adds to a result. */
  static String completed(McpSchema.JSONRPCRequest request, McpSchema.JSONRPCResponse response) {
    if (response.result() == null) {
      return Json.plain(response);
    }
    Map<String, @Nullable Object> result = Json.membersOf(response.result());
    result.put("resultType", "complete");
    result.put(
        "_meta",
        Map.of(
            META + "serverInfo",
            Map.of("name", CodeTools.SERVER_NAME, "version", CodeTools.VERSION)));
    if (!request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
      result.put("ttlMs", FRESH_MILLIS);
      result.put("cacheScope", "private");
    }
    return Json.plain(McpSchema.JSONRPCResponse.result(request.id(), result));
  }

  private static String encoded(String value) {
    return "=?base64?" + Base64.getEncoder().encodeToString(value.getBytes(UTF_8)) + "?=";
  }

  private static Optional<Fault> fault(
      int status, McpSchema.JSONRPCRequest request, int code, String message) {
    return Optional.of(new Fault(status, McpEndpoint.error(request.id(), code, message)));
  }
}
