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
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Another MCP server's tools, as a binding. They are listed once. */
public final class McpTools implements AutoCloseable {
  private final Supplier<McpClientTransport> transports;
  private final Duration timeout;
  private final SecretFilter secrets;
  private @Nullable McpSyncClient client;
  private boolean isClosed;

  /** Does not connect yet. */
  public McpTools(Supplier<McpClientTransport> transports, Duration timeout, SecretFilter secrets) {
    this.transports = transports;
    this.timeout = timeout;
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
  public synchronized void close() {
    isClosed = true;
    if (client != null) {
      client.closeGracefully();
    }
  }

  /** A server that is a child process, and has ended, is started again. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private synchronized McpSyncClient client() {
    McpSyncClient current = client;
    if (current == null) {
      McpClientTransport transport = transports.get();
      current =
          McpClient.sync(transport).requestTimeout(timeout).initializationTimeout(timeout).build();
      client = current;
      if (transport instanceof ChildTransport child) {
        child.ended().thenRunAsync(this::dropClient);
      }
    }
    return current;
  }

  /** Closing it fails the calls that wait for it. */
  private synchronized void dropClient() {
    if (client != null && !isClosed) {
      System.getLogger("dev.cloche")
          .log(
              System.Logger.Level.WARNING,
              "An MCP server's process has ended. Its next call starts another.");
      client.close();
      client = null;
    }
  }

  private Map<String, McpSchema.Tool> list() {
    Map<String, McpSchema.Tool> tools = new TreeMap<>();
    McpSyncClient connection = client();
    try {
      connection.listTools().tools().forEach(tool -> tools.put(tool.name(), tool));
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
          client().callTool(McpSchema.CallToolRequest.builder(name).arguments(arguments).build());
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
      throw RefusalException.partway(texts.isEmpty() ? jsonOf(result, content) : text);
    }
    if (result.structuredContent() == null && texts.size() == content.size()) {
      return text;
    }
    return Json.readPlain(jsonOf(result, content));
  }

  private String jsonOf(McpSchema.CallToolResult result, List<McpSchema.Content> content) {
    return secrets.scrub(
        Json.plain(Objects.requireNonNullElse(result.structuredContent(), content)));
  }
}
