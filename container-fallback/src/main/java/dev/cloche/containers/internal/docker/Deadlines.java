package dev.cloche.containers.internal.docker;

import com.github.dockerjava.transport.DockerHttpClient;
import dev.cloche.ContainerException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/**
 * Gives up on an engine that does not answer. The client's own timeouts do nothing on a Unix
 * socket, so the waiting thread is interrupted, which closes the socket.
 */
final class Deadlines {
  private static final int MAX_WAITING = 512;
  private static final int MAX_ANSWER_BYTES = 16 << 20;

  /** After a silence, requests fail at once for this long, and do not pile up behind it. */
  private static final long SHUNNING_NANOS = TimeUnit.SECONDS.toNanos(2);

  final Duration patience;
  private final Semaphore waiting = new Semaphore(MAX_WAITING);
  private volatile long shunnedUntilNanos = System.nanoTime();

  /** A request that only reads gets a third of the patience. */
  Deadlines(Duration patience) {
    this.patience = patience;
  }

  /** A stream need only begin in time, and may then be silent for any. */
  DockerHttpClient around(DockerHttpClient transport, boolean isForStreams) {
    return new DockerHttpClient() {
      @Override
      public Response execute(Request request) {
        return inTime(
            request.method().equals("GET") ? patience.dividedBy(3) : patience,
            () -> isForStreams ? transport.execute(request) : Whole.of(transport.execute(request)));
      }

      @Override
      public void close() throws IOException {
        transport.close();
      }
    };
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private <T> T inTime(Duration time, Supplier<T> exchange) {
    if (System.nanoTime() - shunnedUntilNanos < 0 || !waiting.tryAcquire()) {
      throw silence();
    }
    var alarm = new Alarm();
    var timer =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, time.toNanos(), TimeUnit.NANOSECONDS);
    timer.thenRun(alarm::ring);
    try {
      return exchange.get();
    } catch (RuntimeException e) {
      if (alarm.disarm()) {
        shunnedUntilNanos = System.nanoTime() + SHUNNING_NANOS;
        ContainerException silence = silence();
        silence.initCause(e);
        throw silence;
      }
      throw e;
    } finally {
      alarm.disarm();
      timer.cancel(false);
      waiting.release();
    }
  }

  private static ContainerException silence() {
    return new ContainerException(
        ContainerException.Reason.UNAVAILABLE, "The container engine does not answer.");
  }

  private static final class Alarm {
    private final Thread waiter = Thread.currentThread();
    private boolean isArmed = true;
    private boolean hasRung;

    synchronized void ring() {
      if (isArmed) {
        hasRung = true;
        waiter.interrupt();
      }
    }

    /** Returns whether it has rung, and takes its interrupt back. */
    synchronized boolean disarm() {
      if (isArmed && hasRung) {
        Thread.interrupted();
      }
      isArmed = false;
      return hasRung;
    }
  }

  /** An answer that has been read to its end. */
  private record Whole(int getStatusCode, Map<String, List<String>> getHeaders, InputStream getBody)
      implements DockerHttpClient.Response {
    static DockerHttpClient.Response of(DockerHttpClient.Response response) {
      try (response) {
        return new Whole(
            response.getStatusCode(),
            response.getHeaders(),
            new ByteArrayInputStream(response.getBody().readNBytes(MAX_ANSWER_BYTES)));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }

    @Override
    public void close() {}
  }
}
