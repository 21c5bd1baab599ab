package dev.cloche.server.internal.request;

import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.util.Optional;

/** Reads MCP's messages, as a server or as a client. */
public final class McpJson {
  /** Takes long strings, and keeps the digits of numbers. */
  public static final McpJsonMapper MAPPER = new JacksonMcpJsonMapper(Json.MAPPER);

  private McpJson() {}

  /** Reads text that should be one JSON-RPC message. */
  public static Optional<McpSchema.JSONRPCMessage> parse(String json) {
    try {
      return Optional.of(McpSchema.deserializeJsonRpcMessage(MAPPER, json));
    } catch (IOException | RuntimeException e) {
      return Optional.empty();
    }
  }
}
