package dev.cloche.server.internal.tools;

import dev.cloche.Binding;
import dev.cloche.RefusalException;
import dev.cloche.bindings.http.SecretFilter;
import dev.cloche.server.internal.request.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Another MCP server's tools, as a binding. They are listed once. */
public final class McpTools implements AutoCloseable {
  private final McpSyncClient client;
  private final SecretFilter secrets;

  /** Does not connect yet. */
  public McpTools(McpClientTransport transport, Duration timeout, SecretFilter secrets) {
    client =
        McpClient.sync(transport).requestTimeout(timeout).initializationTimeout(timeout).build();
    this.secrets = secrets;
  }

  /**
   * Connects, and binds the tools that are named, or else all. Other characters become {@code _}.
   */
  public Binding binding(Optional<List<String>> chosen) {
    Map<String, McpSchema.Tool> offered = list();
    Map<String, Binding> functions = new TreeMap<>();
    for (String name : chosen.orElse(List.copyOf(offered.keySet()))) {
      McpSchema.Tool tool = offered.get(name);
      if (tool == null) {
        throw new IllegalArgumentException(
            "the server has no tool " + name + "; it has " + offered.keySet());
      }
      Binding function =
          Binding.tool(Json.plain(tool.inputSchema()), (arguments, call) -> call(name, arguments))
              .description(secrets.scrub(Objects.requireNonNullElse(tool.description(), "")));
      if (functions.put(name.replaceAll("\\W|^(?=\\d)", "_"), function) != null) {
        throw new IllegalArgumentException(
            "two tools would have the name of " + name + "; choose with tools");
      }
    }
    return Binding.group(functions);
  }

  @Override
  public void close() {
    client.closeGracefully();
  }

  private Map<String, McpSchema.Tool> list() {
    Map<String, McpSchema.Tool> tools = new TreeMap<>();
    try {
      client.initialize();
      client.listTools().tools().forEach(tool -> tools.put(tool.name(), tool));
    } catch (RuntimeException e) {
      // The client's message may quote a header.
      throw new IllegalStateException(
          "the server's tools cannot be listed; check its address and credentials");
    }
    return tools;
  }

  private @Nullable Object call(String name, Map<String, @Nullable Object> arguments) {
    McpSchema.CallToolResult result;
    try {
      result =
          client.callTool(McpSchema.CallToolRequest.builder(name).arguments(arguments).build());
    } catch (RuntimeException e) {
      throw RefusalException.partway(
          e instanceof McpError
              ? secrets.scrub(String.valueOf(e.getMessage()))
              : "The tool's server did not answer.");
    }
    List<McpSchema.Content> content = Objects.requireNonNullElse(result.content(), List.of());
    List<String> texts =
        content.stream()
            .filter(McpSchema.TextContent.class::isInstance)
            .map(part -> ((McpSchema.TextContent) part).text())
            .toList();
    String text = secrets.scrub(String.join("\n", texts));
    if (Boolean.TRUE.equals(result.isError())) {
      throw RefusalException.partway(text);
    }
    if (result.structuredContent() == null && texts.size() == content.size()) {
      return text;
    }
    return Json.readPlain(
        secrets.scrub(Json.plain(Objects.requireNonNullElse(result.structuredContent(), content))));
  }
}
