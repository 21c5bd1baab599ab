package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Job;
import dev.cloche.Submission;
import dev.cloche.server.internal.request.Json;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * A call as server-sent events. The guest only queues its output, which the call's limit bounds, so
 * a slow client holds up no guest.
 */
final class EventStream {
  static final String TYPE = "text/event-stream";

  /** Only a write shows that the client has gone. */
  private static final long HEARTBEAT_MILLIS = 500;

  private record Piece(String stream, StringBuilder text) {}

  private final HttpServletResponse response;
  private List<Piece> unsent = new ArrayList<>();

  EventStream(HttpServletResponse response) {
    this.response = response;
  }

  /** Returns once the call has ended, which the client's going makes it do. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  void follow(Job job, Function<Job, Submission> start) {
    Submission call =
        start.apply(
            job.onStdout(text -> add("stdout", text)).onStderr(text -> add("stderr", text)));
    call.whenComplete((result, failure) -> wake());
    response.setContentType(TYPE);
    response.setHeader("Cache-Control", "no-store");
    response.setHeader("X-Accel-Buffering", "no");
    try {
      send(event("started", Json.plain(Map.of("id", call.id()))));
      boolean hasEnded;
      do {
        hasEnded = call.isDone();
        var events = new StringBuilder();
        take(call)
            .forEach(
                piece ->
                    events.append(
                        event(
                            piece.stream(), Json.plain(Map.of("text", piece.text().toString())))));
        if (!events.isEmpty() || !call.isDone()) {
          send(events.isEmpty() ? ":\n\n" : events.toString());
        }
      } while (!hasEnded);
      send(event("result", call.join().toJson()));
    } catch (IOException | InterruptedException e) {
      call.stop();
    }
  }

  private synchronized void add(String stream, String text) {
    if (unsent.isEmpty() || !unsent.get(unsent.size() - 1).stream().equals(stream)) {
      unsent.add(new Piece(stream, new StringBuilder()));
    }
    unsent.get(unsent.size() - 1).text().append(text);
    notifyAll();
  }

  private synchronized void wake() {
    notifyAll();
  }

  @SuppressWarnings("WaitNotInLoop") // Waking early only sends a heartbeat early.
  private synchronized List<Piece> take(Submission call) throws InterruptedException {
    if (unsent.isEmpty() && !call.isDone()) {
      wait(HEARTBEAT_MILLIS);
    }
    List<Piece> taken = unsent;
    unsent = new ArrayList<>();
    return taken;
  }

  private static String event(String name, String json) {
    return "event: " + name + "\ndata: " + json + "\n\n";
  }

  private void send(String text) throws IOException {
    response.getOutputStream().write(text.getBytes(UTF_8));
    response.flushBuffer();
  }
}
