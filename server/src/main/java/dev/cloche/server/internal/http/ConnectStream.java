package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A call of the Connect protocol that has one message and is answered with many. Each is JSON,
 * after a byte of flags and its length. Any thread may send, and what is sent to a client that has
 * gone is dropped.
 */
final class ConnectStream {
  private static final int HEADER_BYTES = 5;
  private static final byte LAST = 2;

  final Fields fields;
  private final Request request;
  private final long startNanos = System.nanoTime();
  private long sentNanos = startNanos;
  private boolean isOver;

  private ConnectStream(Request request) {
    this.request = request;
    byte[] body = request.bytes();
    request.received(Arrays.copyOfRange(body, Math.min(HEADER_BYTES, body.length), body.length));
    fields = Fields.parse(request.json());
  }

  /** A refusal is the stream's last message. */
  static void answer(Request request, Consumer<ConnectStream> work) {
    var stream = new ConnectStream(request);
    request.reply.type("application/connect+json").header("X-Accel-Buffering", "no");
    Map<String, ?> ending = Map.of();
    try {
      work.accept(stream);
    } catch (RuntimeException e) {
      ending = Map.of("error", errorOf(Problem.of(e).orElseThrow(() -> e)));
    } finally {
      stream.stopSending();
    }
    request.reply.end(new ByteArrayInputStream(envelopeOf(LAST, ending)));
  }

  static Map<String, @Nullable Object> errorOf(Problem problem) {
    String code =
        switch (problem.status()) {
          case 401 -> "unauthenticated";
          case 403 -> "permission_denied";
          case 404 -> "not_found";
          case 409 -> "already_exists";
          case 413, 429, 507 -> "resource_exhausted";
          case 500 -> "internal";
          case 501 -> "unimplemented";
          case 502, 503 -> "unavailable";
          case 504 -> "deadline_exceeded";
          default -> "invalid_argument";
        };
    return Json.object("code", code, "message", problem.getMessage());
  }

  Optional<Duration> timeout() {
    return Optional.ofNullable(request.head.headers().get("Connect-Timeout-Ms"))
        .filter(millis -> millis.matches("[0-9]{1,10}"))
        .map(millis -> Duration.ofMillis(Long.parseLong(millis)));
  }

  void checkDeadline() {
    if (timeout().filter(time -> System.nanoTime() - startNanos >= time.toNanos()).isPresent()) {
      throw new Problem(504, "The command's timeout has passed.");
    }
  }

  synchronized void send(Map<String, ?> message) {
    isOver =
        isOver
            || !request
                .reply
                .write(envelopeOf((byte) 0, message))
                .handle((sent, failure) -> failure == null)
                .join();
    sentNanos = System.nanoTime();
  }

  /** Sends a message if none has been sent for a while, and throws if the client has gone. */
  synchronized void keepAlive(Map<String, ?> message) {
    if (System.nanoTime() - sentNanos >= EventStream.HEARTBEAT_INTERVAL.toNanos()) {
      send(message);
    }
    if (isOver) {
      throw Request.gone();
    }
  }

  private synchronized void stopSending() {
    isOver = true;
  }

  private static byte[] envelopeOf(byte flags, Map<String, ?> message) {
    byte[] json = Json.plain(message).getBytes(UTF_8);
    return ByteBuffer.allocate(HEADER_BYTES + json.length)
        .put(flags)
        .putInt(json.length)
        .put(json)
        .array();
  }
}
