package dev.cloche.containers.internal.docker;

import com.github.dockerjava.api.DockerClient;
import com.github.dockerjava.api.command.InspectExecResponse;
import com.github.dockerjava.api.exception.ConflictException;
import com.github.dockerjava.api.exception.DockerException;
import com.github.dockerjava.api.exception.NotFoundException;
import com.github.dockerjava.api.model.Event;
import com.github.dockerjava.api.model.Frame;
import com.github.dockerjava.api.model.Statistics;
import com.github.dockerjava.api.model.StreamType;
import dev.cloche.ContainerException;
import dev.cloche.containers.internal.Conduit;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Outage;
import dev.cloche.containers.spi.Quietly;
import java.io.Closeable;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** One of Docker's containers. */
final class DockerBox implements Box {
  static final String GUEST_USER = "1000:1000";

  /** Cloche's own processes have another user, so that the guest cannot signal or trace them. */
  static final String SUPERVISOR_USER = "65534:65534";

  private static final Duration PATIENCE = Duration.ofSeconds(20);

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

  private final DockerClient docker;
  private final DockerClient streams;
  private final String id;
  private final CompletableFuture<Boolean> death = new CompletableFuture<>();
  private final AtomicBoolean isMetered = new AtomicBoolean();
  private volatile long computedNanos;
  private volatile boolean hasEnded;

  /** The supervisor's standard input. The container ends when this JVM no longer holds it. */
  private final Conduit lifeline = new Conduit();

  private final Quiet<Frame> attachment =
      new Quiet<>() {
        @Override
        public void onComplete() {
          boolean hasDied = !hasEnded;
          hasEnded = true;
          super.onComplete();
          if (hasDied) {
            death.complete(true);
          }
        }
      };

  private final Quiet<Statistics> statistics =
      new Quiet<>() {
        @Override
        public void onNext(Statistics latest) {
          computedNanos = latest.getCpuStats().getCpuUsage().getTotalUsage();
        }
      };

  DockerBox(EngineClient engine, String id) {
    docker = engine.requests();
    streams = engine.streams();
    this.id = id;
  }

  void start() {
    streams
        .attachContainerCmd(id)
        .withStdIn(lifeline)
        .withStdOut(true)
        .withFollowStream(true)
        .exec(attachment);
    if (!uninterrupted(() -> attachment.awaitStarted(PATIENCE.toSeconds(), TimeUnit.SECONDS))) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE, "The container engine does not answer.");
    }
    attachment.checkAccepted(DockerBox::unavailable);
    docker.startContainerCmd(id).exec();
  }

  @Override
  public Connection open(User user, List<String> command, InputStream stdin, Sink sink) {
    var output =
        new Quiet<Frame>() {
          @Override
          public void onNext(Frame frame) {
            sink.write(frame.getStreamType() == StreamType.STDERR, frame.getPayload());
          }

          @Override
          public void onComplete() {
            sink.end();
            super.onComplete();
          }
        };
    String process =
        asking(
            () ->
                docker
                    .execCreateCmd(id)
                    .withUser(user == User.GUEST ? GUEST_USER : SUPERVISOR_USER)
                    .withCmd(command.toArray(String[]::new))
                    .withAttachStdin(true)
                    .withAttachStdout(true)
                    .withAttachStderr(true)
                    .exec()
                    .getId());
    asking(() -> streams.execStartCmd(process).withStdIn(new QuietInput(stdin)).exec(output));
    return new Connection() {
      @Override
      public OptionalInt exitCode() {
        output.checkAccepted(DockerBox.this::failure);
        InspectExecResponse state = asking(() -> docker.inspectExecCmd(process).exec());
        return state.isRunning() || state.getExitCodeLong() == null
            ? OptionalInt.empty()
            : OptionalInt.of(state.getExitCodeLong().intValue());
      }

      @Override
      public void close() {
        Quietly.close(output);
      }
    };
  }

  @Override
  public Duration computed() {
    if (isMetered.compareAndSet(false, true)) {
      streams.statsCmd(id).exec(statistics);
    }
    statistics.checkAccepted(this::failure);
    return Duration.ofNanos(computedNanos);
  }

  /** Only an event tells this from any other SIGKILL, and it may come after the exit. */
  @Override
  public boolean hasRunOutOfMemory(Instant since) {
    var seen = new CountDownLatch(1);
    Closeable events =
        streams
            .eventsCmd()
            .withContainerFilter(id)
            .withEventFilter("oom")
            .withSince(
                String.format(Locale.ROOT, "%d.%09d", since.getEpochSecond(), since.getNano()))
            .exec(
                new Quiet<>() {
                  @Override
                  public void onNext(Event event) {
                    seen.countDown();
                  }
                });
    try {
      return uninterrupted(() -> seen.await(500, TimeUnit.MILLISECONDS));
    } finally {
      Quietly.close(events);
    }
  }

  @Override
  public CompletionStage<Boolean> death() {
    return death;
  }

  @Override
  public boolean isAlive() {
    return !hasEnded;
  }

  @Override
  public void remove() {
    hasEnded = true;
    remove(docker, id);
    lifeline.close();
    Quietly.close(attachment);
    Quietly.close(statistics);
  }

  /** Returns once the container is gone, whether this or the engine itself removes it. */
  static void remove(DockerClient docker, String id) {
    for (long end = System.nanoTime() + PATIENCE.toNanos(); System.nanoTime() - end < 0; ) {
      try {
        docker.removeContainerCmd(id).withForce(true).withRemoveVolumes(true).exec();
        return;
      } catch (NotFoundException e) {
        return;
      } catch (ConflictException e) {
        LockSupport.parkNanos(10_000_000);
      } catch (RuntimeException e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "Container " + id + " is left to end by itself", e);
        return;
      }
    }
  }

  /** Says what the engine's failure means, unless it has been said. */
  static ContainerException unavailable(Throwable failure) {
    return new Outage(
            "The container engine",
            "No container engine can be reached. The operator must start one, or correct its address.")
        .explain(failure, failure instanceof DockerException);
  }

  private <T> T asking(Supplier<T> request) {
    try {
      return request.get();
    } catch (RuntimeException e) {
      throw failure(e);
    }
  }

  /** What fails because the container has been closed under it is nothing for the log. */
  private ContainerException failure(RuntimeException cause) {
    return hasEnded
        ? new ContainerException(ContainerException.Reason.UNAVAILABLE, "The container has ended.")
        : unavailable(cause);
  }

  /** Returns false if the wait is interrupted, and keeps the interrupt. */
  private static boolean uninterrupted(Wait wait) {
    try {
      return wait.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private interface Wait {
    boolean await() throws InterruptedException;
  }
}
