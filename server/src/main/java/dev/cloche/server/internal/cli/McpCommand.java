package dev.cloche.server.internal.cli;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.mcp.CodeTools;
import dev.cloche.server.internal.request.Caller;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import java.io.FilterInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code cloche mcp}: the MCP server on standard input and output. */
@Command(
    name = "mcp",
    description = "Serves the Model Context Protocol on standard input and output.")
final class McpCommand implements Runnable {
  /** Time for the SDK to hand on the last request that it has read, or to write the last answer. */
  private static final long SETTLING_NANOS = 300_000_000;

  @Option(
      names = "--config",
      paramLabel = "FILE",
      description = "YAML that grants capabilities. There are none without it.")
  @Nullable Path configFile;

  private final Terminal terminal;
  private final AtomicInteger unanswered = new AtomicInteger();
  private final CompletableFuture<Boolean> inputEnded = new CompletableFuture<>();

  McpCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    try (Config config =
            configFile == null
                ? new Config()
                : ConfigReader.read(configFile, terminal.environment(), terminal.err());
        Sandbox sandbox = config.sandbox().build()) {
      var caller = new Caller(sandbox, config.local(), config.user());
      var transport =
          new StdioServerTransportProvider(
              McpJsonDefaults.getMapper(), new PatientInput(), terminal.out());
      var definition =
          McpServer.async(transport).serverInfo(CodeTools.SERVER_NAME, CodeTools.VERSION);
      for (CodeTools.Tool tool : new CodeTools(sandbox, config.local()).all()) {
        definition.toolCall(
            tool.definition(),
            (exchange, call) ->
                tool.call(caller, call)
                    .doFirst(unanswered::incrementAndGet)
                    .doFinally(signal -> unanswered.decrementAndGet()));
      }
      McpAsyncServer server = definition.build();
      inputEnded.join();
      server.close();
    }
  }

  /** Holds the end of input back until all is answered, since the SDK stops writing at it. */
  private final class PatientInput extends FilterInputStream {
    PatientInput() {
      super(terminal.in());
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      int count = -1;
      try {
        count = super.read(target, from, length);
        return count;
      } finally {
        if (count < 0) {
          awaitAnswers();
        }
      }
    }

    private void awaitAnswers() {
      for (int quiet = 0; quiet < 3; quiet = unanswered.get() == 0 ? quiet + 1 : 0) {
        LockSupport.parkNanos(SETTLING_NANOS);
      }
      inputEnded.complete(true);
    }
  }
}
