package dev.cloche.server.internal.cli;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.mcp.McpEndpoint;
import dev.cloche.server.internal.mcp.Progress;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.McpJson;
import io.modelcontextprotocol.spec.McpSchema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code cloche mcp}: the MCP server on standard input and output. */
@Command(
    name = "mcp",
    description = "Serves the Model Context Protocol on standard input and output.")
final class McpCommand implements Runnable {
  private static final String ONLY_CLIENT = "stdio";

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "YAML that grants capabilities. There are none without it.")
  @Nullable Path configFile;

  @Mixin LibraryOptions libraries = new LibraryOptions();

  private final Terminal terminal;
  private final List<CompletableFuture<?>> unanswered = new ArrayList<>();

  McpCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    try (Config config =
            configFile == null
                ? new Config()
                : ConfigReader.read(configFile, terminal.environment(), terminal.err());
        Sandbox sandbox = libraries.newSandbox(config, terminal)) {
      var caller = new Caller(sandbox, config.local(), config.user());
      var endpoint = new McpEndpoint(sandbox, config.local());
      terminal
          .lines()
          .filter(line -> !line.isBlank())
          .forEach(line -> receive(line, endpoint, caller));
      unanswered.forEach(CompletableFuture::join);
    }
  }

  private void receive(String line, McpEndpoint endpoint, Caller caller) {
    McpSchema.JSONRPCMessage message = McpJson.parse(line).orElse(null);
    if (message == null) {
      McpEndpoint.refusalOf(line).ifPresent(this::write);
    } else if (message instanceof McpSchema.JSONRPCRequest request) {
      unanswered.removeIf(CompletableFuture::isDone);
      CompletableFuture<String> response = endpoint.answer(request, caller, ONLY_CLIENT);
      unanswered.add(
          Progress.until(response, request, this::notify)
              .thenCompose(
                  quiet -> response.handle((json, failure) -> reply(request, json, failure))));
    } else {
      endpoint.notice(message, caller, ONLY_CLIENT);
    }
  }

  /** Returns whether there was anything to write. A cancelled request gets no response. */
  private boolean reply(
      McpSchema.JSONRPCRequest request, @Nullable String json, @Nullable Throwable failure) {
    if (failure instanceof CancellationException) {
      return false;
    }
    if (failure != null) {
      failure.printStackTrace(terminal.err());
    }
    write(
        json != null
            ? json
            : McpEndpoint.error(
                request.id(),
                McpSchema.ErrorCodes.INTERNAL_ERROR,
                "Cloche failed; its standard error has the cause."));
    return true;
  }

  private CompletableFuture<?> notify(String json) {
    write(json);
    return CompletableFuture.completedFuture(true);
  }

  private void write(String json) {
    terminal.out().print(json + "\n");
    terminal.out().flush();
  }
}
