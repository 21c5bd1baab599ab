package dev.cloche.kubernetes.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Quietly;
import io.fabric8.kubernetes.client.dsl.ExecWatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.FutureTask;

/** A process in a pod, over one WebSocket. */
final class PodConnection implements Box.Connection {
  private static final int PIECE_BYTES = 32 * 1024;

  private final ExecWatch watch;
  private final FutureTask<Boolean> feeding;

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  PodConnection(
      Cluster cluster, String pod, List<String> command, InputStream stdin, Box.Sink sink) {
    watch =
        cluster.ask(
            pod,
            resource ->
                resource
                    .withReadyWaitTimeout(0)
                    .redirectingInput()
                    .writingOutput(streamTo(sink, false))
                    .writingError(streamTo(sink, true))
                    .exec(command.toArray(String[]::new)));
    // It completes after the last of the output has been written.
    watch
        .exitCode()
        .whenComplete(
            (code, failure) -> {
              if (failure != null) {
                System.getLogger("dev.cloche")
                    .log(
                        System.Logger.Level.DEBUG,
                        "A connection to the pod " + pod + " failed",
                        failure);
              }
              sink.end();
            });

    feeding = new FutureTask<>(() -> feed(stdin, SendQueue.of(watch)));
    if (!cluster.threads.tryExecute(feeding)) {
      close();
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "The system has no thread to spare for a process.");
    }
  }

  @Override
  public OptionalInt exitCode() {
    Integer code = watch.exitCode().exceptionally(failure -> null).getNow(null);
    return code == null || code < 0 ? OptionalInt.empty() : OptionalInt.of(code);
  }

  @Override
  public void close() {
    feeding.cancel(true);
    // The client would swallow the caller's interrupt.
    boolean wasInterrupted = Thread.interrupted();
    Quietly.close(watch);
    if (wasInterrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private boolean feed(InputStream stdin, SendQueue unsent)
      throws IOException, InterruptedException {
    OutputStream target = watch.getInput();
    byte[] piece = new byte[PIECE_BYTES];
    for (int count; (count = stdin.read(piece)) >= 0; ) {
      target.write(piece, 0, count);
      target.flush();
      unsent.awaitEmpty();
    }
    return true;
  }

  private static OutputStream streamTo(Box.Sink sink, boolean isStderr) {
    return new OutputStream() {
      @Override
      public void write(byte[] bytes, int from, int length) {
        sink.write(isStderr, Arrays.copyOfRange(bytes, from, from + length));
      }

      @Override
      public void write(int one) {
        sink.write(isStderr, new byte[] {(byte) one});
      }
    };
  }
}
