package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.dockerjava.api.async.ResultCallback;
import com.github.dockerjava.api.command.InspectExecResponse;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.StreamType;
import dev.cloche.ContainerException;
import dev.cloche.spi.support.Units;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A process in a container, as the stream of its standard output. Closing it does not kill it. */
final class Exec extends InputStream {
  private static final long POLL_MILLIS = 20;
  private static final int MAX_COMPLAINT_BYTES = 1000;
  private static final long MAX_BACKLOG_BYTES = 32 << 20;

  /** A callback that leaves its errors to whoever waits for it. */
  static class Quiet<T> extends ResultCallback.Adapter<T> {
    private volatile boolean hasStarted;
    private volatile @Nullable DockerException refusal;

    @Override
    public void onStart(Closeable stream) {
      hasStarted = true;
      super.onStart(stream);
    }

    @Override
    public void onError(Throwable failure) {
      if (!hasStarted) {
        refusal = new DockerException("a stream was not opened", 0, failure);
        // Ends any wait for its start.
        onStart(() -> {});
      }
      onComplete();
    }

    /** Throws if the engine has refused the request. */
    final void checkAccepted(Function<RuntimeException, ContainerException> explanation) {
      DockerException answer = refusal;
      if (answer != null) {
        throw explanation.apply(answer);
      }
    }
  }

  /**
   * The client's thread for standard input dies loudly when a process ends without reading it all.
   */
  private static final class QuietInput extends FilterInputStream {
    QuietInput(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {});
      return super.read(target, from, length);
    }
  }

  private final DockerContainer container;
  private final String id;
  private final Quiet<Frame> callback;

  /** Each frame's bytes, after one that is 1 for standard error. */
  private final Conduit frames = new Conduit();

  private final ByteArrayOutputStream complaint = new ByteArrayOutputStream();
  private Consumer<ByteBuffer> stderr = this::noteComplaint;
  private Runnable checkpoint = () -> {};
  private ByteBuffer unread = ByteBuffer.allocate(0);

  Exec(
      DockerContainer container,
      String user,
      Map<String, String> env,
      List<String> command,
      @Nullable InputStream stdin) {
    this.container = container;
    callback =
        new Quiet<>() {
          @Override
          public void onNext(Frame frame) {
            byte isError = (byte) (frame.getStreamType() == StreamType.STDERR ? 1 : 0);
            frames.add(
                ByteBuffer.allocate(1 + frame.getPayload().length)
                    .put(isError)
                    .put(frame.getPayload())
                    .array());
          }

          @Override
          public void onComplete() {
            frames.close();
            super.onComplete();
          }
        };
    try {
      id =
          container
              .docker
              .execCreateCmd(container.id)
              .withUser(user)
              .withEnv(
                  env.entrySet().stream()
                      .map(variable -> variable.getKey() + "=" + variable.getValue())
                      .toList())
              .withCmd(command.toArray(String[]::new))
              .withWorkingDir(user.equals(Confinement.GUEST_USER) ? Confinement.WORK : "/")
              .withAttachStdin(stdin != null)
              .withAttachStdout(true)
              .withAttachStderr(true)
              .exec()
              .getId();
      container
          .streams
          .execStartCmd(id)
          .withStdIn(stdin == null ? null : new QuietInput(stdin))
          .exec(callback);
    } catch (RuntimeException e) {
      throw container.failure(e);
    }
  }

  /** Starts one of Cloche's scripts as the guest's user, with a deadline. */
  static Exec script(
      DockerContainer container, List<String> command, byte @Nullable [] stdin, Duration patience) {
    var exec =
        new Exec(
            container,
            Confinement.GUEST_USER,
            Map.of(),
            command,
            stdin == null ? null : new ByteArrayInputStream(stdin));
    return exec.checkingWith(deadline(patience));
  }

  static Runnable deadline(Duration patience) {
    long end = System.nanoTime() + patience.toNanos();
    return () -> {
      if (System.nanoTime() - end > 0) {
        throw new ContainerException(
            ContainerException.Reason.UNAVAILABLE,
            "The container did not answer in " + Units.time(patience) + ".");
      }
    };
  }

  /** Has every wait run a check, which may throw. */
  Exec checkingWith(Runnable check) {
    checkpoint = check;
    return this;
  }

  /** Reads ahead of a slow caller. Two seconds after a process ends, the engine drops the rest. */
  Exec expecting(long bytes) {
    frames.widen(2 * Math.min(bytes, MAX_BACKLOG_BYTES));
    return this;
  }

  Exec sendingStderrTo(Consumer<ByteBuffer> sink) {
    stderr = sink;
    return this;
  }

  /** The start of its standard error, unless that goes elsewhere. */
  String complaint() {
    return complaint.toString(UTF_8).strip();
  }

  /** Passes the rest of standard output on, and returns the exit code. */
  int finish(Consumer<ByteBuffer> stdout) {
    while (fill()) {
      stdout.accept(unread);
      unread.position(unread.limit());
    }
    while (true) {
      InspectExecResponse state = inspect();
      if (!state.isRunning() && state.getExitCodeLong() != null) {
        return state.getExitCodeLong().intValue();
      }
      checkpoint.run();
      LockSupport.parkNanos(2_000_000);
    }
  }

  @Override
  public int read(byte[] target, int from, int length) {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, unread.remaining());
    unread.get(target, from, count);
    return count;
  }

  @Override
  public int read() {
    return fill() ? unread.get() & 0xFF : -1;
  }

  @Override
  public void close() {
    frames.close();
    abandon(callback);
  }

  static void abandon(Closeable stream) {
    try {
      stream.close();
    } catch (IOException | RuntimeException e) {
      // Its connection is of no more use either way.
    }
  }

  /** Returns false if the wait is interrupted, and keeps the interrupt. */
  static boolean uninterrupted(Wait wait) {
    try {
      return wait.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  interface Wait {
    boolean await() throws InterruptedException;
  }

  private InspectExecResponse inspect() {
    try {
      return container.docker.inspectExecCmd(id).exec();
    } catch (RuntimeException e) {
      throw container.failure(e);
    }
  }

  private boolean fill() {
    while (!unread.hasRemaining()) {
      checkpoint.run();
      ByteBuffer frame = frames.poll(POLL_MILLIS);
      if (frame == null) {
        callback.checkAccepted(container::failure);
        return false;
      }
      if (frame.hasRemaining() && frame.get() == 1) {
        stderr.accept(frame);
      } else {
        unread = frame;
      }
    }
    return true;
  }

  private void noteComplaint(ByteBuffer bytes) {
    byte[] kept = new byte[Math.min(bytes.remaining(), MAX_COMPLAINT_BYTES - complaint.size())];
    bytes.get(kept);
    complaint.writeBytes(kept);
  }
}
