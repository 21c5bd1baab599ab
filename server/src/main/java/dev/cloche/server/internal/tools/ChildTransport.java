package dev.cloche.server.internal.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.server.internal.request.McpJson;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.json.TypeRef;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema.JSONRPCMessage;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/**
 * MCP on a child process's standard input and output. The SDK's own transport reads in the default
 * charset, goes deaf after a line that is no message, and drops one of two that are sent at once.
 */
public final class ChildTransport implements McpClientTransport {
  private final ProcessBuilder program;
  private final Scheduler writing =
      Schedulers.newBoundedElastic(1, Integer.MAX_VALUE, "mcp", 60, true);
  private final CompletableFuture<@Nullable Void> ended = new CompletableFuture<>();
  private volatile @Nullable Process process;

  /** Does not start the program yet. */
  public ChildTransport(ServerParameters parameters) {
    List<String> command =
        Stream.concat(Stream.of(parameters.getCommand()), parameters.getArgs().stream()).toList();
    // What it logs may quote its secrets.
    program = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    // Cloche's own environment holds other tenants' secrets. The parameters have PATH and the like.
    program.environment().clear();
    program.environment().putAll(parameters.getEnv());
  }

  /** Completes once no more messages can come. */
  CompletableFuture<@Nullable Void> ended() {
    return ended;
  }

  @Override
  public Mono<Void> connect(Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    return Mono.fromCallable(program::start)
        .doOnNext(
            child -> {
              process = child;
              var reader = new Thread(() -> read(child, handler), "mcp-reader");
              reader.setDaemon(true);
              reader.start();
            })
        .doOnError(failure -> ended.complete(null))
        .then();
  }

  @Override
  public Mono<Void> sendMessage(JSONRPCMessage message) {
    return Mono.fromCallable(
            () -> {
              Writer input = requireNonNull(process, "it did not start").outputWriter(UTF_8);
              input.write(McpJson.MAPPER.writeValueAsString(message) + "\n");
              input.flush();
              return message;
            })
        .subscribeOn(writing)
        .then();
  }

  @Override
  public <T> T unmarshalFrom(Object data, TypeRef<T> type) {
    return McpJson.MAPPER.convertValue(data, type);
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.fromRunnable(
        () -> {
          writing.dispose();
          Process child = process;
          if (child != null) {
            child.destroy();
          }
        });
  }

  private void read(Process child, Function<Mono<JSONRPCMessage>, Mono<JSONRPCMessage>> handler) {
    try (BufferedReader output = child.inputReader(UTF_8)) {
      output
          .lines()
          .flatMap(line -> McpJson.parse(line).stream())
          .forEach(message -> handler.apply(Mono.just(message)).subscribe());
    } catch (IOException | UncheckedIOException e) {
      // It has been closed.
    } finally {
      ended.complete(null);
    }
  }
}
