package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Submission;
import dev.cloche.server.internal.request.Json;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A call as server-sent events. The guest only queues its output, which the call's limit bounds, so
 * a slow client holds up no guest.
 */
final class EventStream {
  static final String TYPE = "text/event-stream";

  /** A proxy closes a connection that is silent for long. */
  static final Duration HEARTBEAT_INTERVAL = Duration.ofSeconds(5);

  static final String HEARTBEAT = ":\n\n";

  private record Piece(String stream, StringBuilder text) {}

  private final Request request;
  private final Executor executor;
  private List<Piece> unsent = new ArrayList<>();
  private CompletableFuture<Boolean> news = new CompletableFuture<>();
  private @Nullable Result result;

  EventStream(Request request, Executor executor) {
    this.request = request;
    this.executor = executor;
  }

  @CanIgnoreReturnValue
  static Reply begin(Reply reply) {
    return reply.type(TYPE).header("Cache-Control", "no-store").header("X-Accel-Buffering", "no");
  }

  void follow(Function<UnaryOperator<Job>, Submission> start) {
    Submission call =
        start.apply(
            job -> job.onStdout(text -> add("stdout", text)).onStderr(text -> add("stderr", text)));
    begin(request.reply);
    send(event("started", Map.of("id", call.id())), call);
    request.whenEnded(call, this::end);
  }

  /** Once the client has taken these, it gets what has come meanwhile, or else a heartbeat. */
  private void send(String events, Submission call) {
    request.when(
        request
            .reply
            .write(events)
            .thenCompose(written -> awaitNews())
            .thenRunAsync(() -> sendNews(call), executor)
            .whenComplete(
                (sent, failure) -> {
                  if (failure != null) {
                    call.stop();
                  }
                })
            .exceptionallyCompose(failure -> CompletableFuture.failedFuture(Request.gone())),
        sent -> {});
  }

  private void sendNews(Submission call) {
    List<Piece> pieces;
    Result ending;
    synchronized (this) {
      pieces = unsent;
      ending = result;
      unsent = new ArrayList<>();
      news = new CompletableFuture<>();
    }
    String events =
        pieces.stream()
            .map(piece -> event(piece.stream(), Map.of("text", piece.text().toString())))
            .collect(Collectors.joining());
    if (ending == null) {
      send(events.isEmpty() ? HEARTBEAT : events, call);
    } else {
      request.reply.end(
          new SequenceInputStream(
              Collections.enumeration(
                  List.of(
                      bytesOf(events + "event: result\ndata: "),
                      ending.openJson(),
                      bytesOf("\n\n")))));
    }
  }

  private synchronized CompletableFuture<Boolean> awaitNews() {
    return news.completeOnTimeout(false, HEARTBEAT_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  private synchronized void add(String stream, String text) {
    if (unsent.isEmpty() || !unsent.get(unsent.size() - 1).stream().equals(stream)) {
      unsent.add(new Piece(stream, new StringBuilder()));
    }
    unsent.get(unsent.size() - 1).text().append(text);
    news.complete(true);
  }

  private synchronized void end(Result ending) {
    result = ending;
    news.complete(true);
  }

  static String event(String name, Map<String, ?> data) {
    return "event: " + name + "\ndata: " + Json.plain(data) + "\n\n";
  }

  private static InputStream bytesOf(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }
}
