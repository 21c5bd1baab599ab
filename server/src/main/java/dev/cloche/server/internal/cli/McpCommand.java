package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.mcp.CodeTools;
import dev.cloche.server.internal.request.Caller;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.server.McpAsyncServer;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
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
  private final class PatientInput extends InputStream {
    private final BufferedReader lines =
        new BufferedReader(new InputStreamReader(terminal.in(), UTF_8));
    private InputStream line = InputStream.nullInputStream();

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      return hasMore() ? line.read(target, from, length) : -1;
    }

    @Override
    public int read() throws IOException {
      return hasMore() ? line.read() : -1;
    }

    private boolean hasMore() throws IOException {
      while (line.available() == 0) {
        String text = lines.readLine();
        if (text == null) {
          awaitAnswers();
          return false;
        }
        if (!text.isBlank() && isMessage(text)) {
          line = new ByteArrayInputStream((text + "\n").getBytes(UTF_8));
        }
      }
      return true;
    }

    /** The SDK stops reading, without a word, at a line that is not. */
    private boolean isMessage(String text) {
      try {
        McpSchema.deserializeJsonRpcMessage(McpJsonDefaults.getMapper(), text);
        return true;
      } catch (IOException | RuntimeException e) {
        terminal.err().println("cloche: skipped a line that is not one JSON-RPC message");
        return false;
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
