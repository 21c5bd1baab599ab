package dev.cloche.server.internal.mcp;

import dev.cloche.server.internal.request.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells a client that has asked that its call is still running, which also puts off the timeouts of
 * some. It follows no output, since a call whose output has been streamed cannot fall back.
 */
public final class Progress {
  private static final long INTERVAL_SECONDS = 2;

  private final Object token;
  private final CompletableFuture<?> response;
  private final Function<String, CompletableFuture<?>> send;
  private final long startNanos = System.nanoTime();

  private Progress(
      Object token, CompletableFuture<?> response, Function<String, CompletableFuture<?>> send) {
    this.token = token;
    this.response = response;
    this.send = send;
  }

  /** Whether a request asks for it. */
  public static boolean isWantedBy(McpSchema.JSONRPCRequest request) {
    return request.method().equals(McpSchema.METHOD_TOOLS_CALL) && tokenOf(request) != null;
  }

  /**
   * Sends notifications one after another, and completes when there is a response and none is being
   * sent.
   */
  public static CompletableFuture<?> until(
      CompletableFuture<?> response,
      McpSchema.JSONRPCRequest request,
      Function<String, CompletableFuture<?>> send) {
    Object token = tokenOf(request);
    return token == null
        ? response.handle((json, failure) -> true)
        : new Progress(token, response, send).next();
  }

  private CompletableFuture<Boolean> next() {
    return response
        .handle((json, failure) -> true)
        .completeOnTimeout(false, INTERVAL_SECONDS, TimeUnit.SECONDS)
        .thenComposeAsync(
            isAnswered ->
                isAnswered
                    ? CompletableFuture.completedFuture(true)
                    : send.apply(notification()).thenCompose(sent -> next()));
  }

  private String notification() {
    long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
    var params =
        Map.of(
            "progressToken",
            token,
            "progress",
            seconds,
            "message",
            "The program has run for " + seconds + " s.");
    return Json.plain(
        Json.object("jsonrpc", "2.0", "method", "notifications/progress", "params", params));
  }

  private static @Nullable Object tokenOf(McpSchema.JSONRPCRequest request) {
    Object token = StatelessRevision.metaOf(request).get("progressToken");
    return token instanceof String || token instanceof Number ? token : null;
  }
}
