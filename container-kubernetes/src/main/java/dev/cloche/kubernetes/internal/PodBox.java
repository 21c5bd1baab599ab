package dev.cloche.kubernetes.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Quietly;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.support.Units;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStateWaiting;
import io.fabric8.kubernetes.api.model.Pod;
import java.io.InputStream;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** A pod of one container. Kubernetes tells little of one, so the rest is read from inside it. */
final class PodBox implements Box {
  private static final String CONFINE = Resources.text(PodBox.class, "confine.sh");
  private static final String COMPUTED = Resources.text(PodBox.class, "computed.sh");

  private static final Duration STARTING_TIME = Duration.ofMinutes(2);
  private static final Duration ANSWERING_TIME = Duration.ofSeconds(10);
  private static final Duration MOURNING_TIME = Duration.ofSeconds(5);
  private static final long METERING_NANOS = TimeUnit.SECONDS.toNanos(1);
  private static final int MAX_ANSWER_CHARS = 32;
  private static final Set<String> LACK_OF_IMAGE =
      Set.of("ErrImagePull", "ErrImageNeverPull", "ImagePullBackOff", "InvalidImageName");

  final String name;
  private final Cluster cluster;
  private final Confinement caps;
  private final CompletableFuture<Pod> ending = new CompletableFuture<>();
  private final CompletableFuture<Boolean> death = new CompletableFuture<>();
  private final AtomicBoolean isMetering = new AtomicBoolean();

  private volatile long meteredAtNanos = System.nanoTime();
  private volatile Duration computed = Duration.ZERO;
  private volatile boolean isReleased;
  private volatile AutoCloseable lifeline = () -> {};

  PodBox(Cluster cluster, String name, Confinement caps) {
    this.cluster = cluster;
    this.name = name;
    this.caps = caps;
    cluster.onEnd(name, this::onEnd);
  }

  /** Returns a command that runs another within the caps that a pod cannot have. */
  static List<String> confined(Confinement caps, List<String> command) {
    long fileBlocks = Math.max(caps.memoryBytes(), caps.diskBytes()) / 512;
    return Stream.concat(
            Stream.of(
                "/bin/sh",
                "-c",
                CONFINE,
                "cloche",
                String.valueOf(caps.maxProcesses()),
                String.valueOf(fileBlocks)),
            command.stream())
        .toList();
  }

  /** Waits until it runs, and returns its address. */
  @CanIgnoreReturnValue
  String awaitRunning(String image) {
    for (long start = System.nanoTime();
        System.nanoTime() - start < STARTING_TIME.toNanos();
        LockSupport.parkNanos(10_000_000)) {
      Optional<Pod> pod = cluster.cached(name);
      Optional<ContainerState> state = pod.flatMap(Cluster::stateOf);
      if (ending.isDone() || Thread.currentThread().isInterrupted()) {
        throw failureToStart("The container ended as it started. Its image needs /bin/sh.");
      }
      if (state
          .map(ContainerState::getWaiting)
          .map(ContainerStateWaiting::getReason)
          .filter(LACK_OF_IMAGE::contains)
          .isPresent()) {
        throw failureToStart("The cluster has no image " + image + ", and cannot pull it.");
      }
      if (state.map(ContainerState::getRunning).isPresent()
          && pod.orElseThrow().getStatus().getPodIP() != null) {
        return pod.orElseThrow().getStatus().getPodIP();
      }
    }
    throw failureToStart(
        "The cluster has not started a pod in " + Units.time(STARTING_TIME) + ". It may be full.");
  }

  /** Holds the first process's standard input, so that the pod ends when this JVM does. */
  void holdLifeline() {
    lifeline = cluster.ask(name, pod -> pod.withReadyWaitTimeout(0).redirectingInput().attach());
  }

  /** Runs a script that prints a number. Anything else may be a guest's doing, and is no answer. */
  OptionalLong ask(String script, String... arguments) {
    var answer = new Answer();
    List<String> command =
        Stream.concat(Stream.of("/bin/sh", "-c", script, "cloche"), Stream.of(arguments)).toList();
    try (Connection process =
        open(User.SUPERVISOR, command, InputStream.nullInputStream(), answer)) {
      String text =
          answer.whole.completeOnTimeout("", ANSWERING_TIME.toSeconds(), TimeUnit.SECONDS).join();
      return text.matches("\\d{1,18}\n") && process.exitCode().orElse(1) == 0
          ? OptionalLong.of(Long.parseLong(text.strip()))
          : OptionalLong.empty();
    } catch (ContainerException e) {
      return OptionalLong.empty();
    }
  }

  @Override
  public Connection open(User user, List<String> command, InputStream stdin, Sink sink) {
    if (!isAlive()) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE, "The container has ended.");
    }
    return new PodConnection(cluster, name, confined(caps, command), stdin, sink);
  }

  @Override
  public Duration computed() {
    if (System.nanoTime() - meteredAtNanos > METERING_NANOS
        && isMetering.compareAndSet(false, true)
        && !cluster.threads.tryExecute(this::meter)) {
      isMetering.set(false);
    }
    return computed;
  }

  @Override
  public boolean hasRunOutOfMemory(Instant since) {
    // With version 2 of control groups, the kubelet has the whole container killed.
    return ending
        .thenApply(
            pod ->
                Cluster.stateOf(pod)
                    .map(ContainerState::getTerminated)
                    .filter(end -> "OOMKilled".equals(end.getReason()))
                    .isPresent())
        .completeOnTimeout(false, MOURNING_TIME.toSeconds(), TimeUnit.SECONDS)
        .join();
  }

  @Override
  public CompletionStage<Boolean> death() {
    return death;
  }

  @Override
  public boolean isAlive() {
    return !isReleased && !ending.isDone();
  }

  @Override
  public void remove() {
    leave();
    cluster.discard(name);
  }

  @Override
  public void leave() {
    isReleased = true;
    cluster.onEnd(name, null);
    Quietly.close(lifeline);
  }

  void onEnd(Pod pod) {
    ending.complete(pod);
    if (!isReleased) {
      death.complete(true);
    }
  }

  /** A guest that keeps the meter from being read is taken to have used all that it could. */
  private void meter() {
    OptionalLong micros = ask(COMPUTED);
    long now = System.nanoTime();
    Duration most = computed.plusNanos((long) ((now - meteredAtNanos) * caps.cpus()));
    computed = micros.isPresent() ? Duration.of(micros.getAsLong(), ChronoUnit.MICROS) : most;
    meteredAtNanos = now;
    isMetering.set(false);
  }

  private ContainerException failureToStart(String message) {
    System.getLogger("dev.cloche")
        .log(
            System.Logger.Level.WARNING,
            () ->
                "The pod "
                    + name
                    + " did not start: "
                    + cluster.cached(name).map(Pod::getStatus).orElse(null));
    return new ContainerException(ContainerException.Reason.UNAVAILABLE, message);
  }

  private static final class Answer implements Sink {
    final CompletableFuture<String> whole = new CompletableFuture<>();
    private final StringBuilder text = new StringBuilder();

    @Override
    public synchronized void write(boolean isStderr, byte[] bytes) {
      if (!isStderr && text.length() < MAX_ANSWER_CHARS) {
        text.append(new String(bytes, 0, Math.min(bytes.length, MAX_ANSWER_CHARS), US_ASCII));
      }
    }

    @Override
    public synchronized void end() {
      whole.complete(text.toString());
    }
  }
}
