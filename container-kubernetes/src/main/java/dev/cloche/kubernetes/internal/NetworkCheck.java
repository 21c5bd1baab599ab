package dev.cloche.kubernetes.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.spi.support.Resources;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Shows that a pod has no network, before any guest is in it. A cluster may ignore a NetworkPolicy,
 * or apply it late, or on some nodes only, so every pod is tried.
 *
 * <p>Its target is a pod of Cloche's that the policy does not select. That another such pod can
 * reach the target shows that a guest's failure to is the policy's doing.
 */
final class NetworkCheck implements AutoCloseable {
  private static final String REACH = Resources.text(NetworkCheck.class, "reach.sh");
  private static final String LISTEN = Resources.text(NetworkCheck.class, "listen.py");
  private static final String PORT = "8765";
  private static final Duration TARGET_LIFETIME = Duration.ofDays(7);
  private static final Duration SETTLING_TIME = Duration.ofSeconds(10);

  /** One failure to connect may be a fluke, which matters until the policy is known to work. */
  private static final int FAILURES_THAT_PROVE = 3;

  private record Target(PodBox pod, String address, Box.Connection listener, Listening state) {
    boolean isListening() {
      return pod.isAlive() && !state.hasEnded;
    }

    void remove() {
      listener.close();
      pod.remove();
    }
  }

  private static final class Listening implements Box.Sink {
    final CompletableFuture<Boolean> begun = new CompletableFuture<>();
    volatile boolean hasEnded;

    @Override
    public void write(boolean isStderr, byte[] bytes) {
      if (!isStderr) {
        begun.complete(true);
      }
    }

    @Override
    public void end() {
      hasEnded = true;
      begun.complete(false);
    }
  }

  private final BiFunction<PodSpecs.Role, Box.Spec, PodBox> probes;
  private final Box.Spec probeSpec;
  private volatile @Nullable Target target;
  private volatile boolean isProven;

  /** Takes what starts a pod that the policy does not select, and an image that has Python. */
  NetworkCheck(BiFunction<PodSpecs.Role, Box.Spec, PodBox> probes, String image) {
    this.probes = probes;
    probeSpec =
        new Box.Spec(image, new Confinement(null, 64 << 20, 1 << 20, 1, 32), TARGET_LIFETIME);
  }

  /** Returns once the pod cannot reach the target, or throws. */
  void awaitIsolation(PodBox pod) {
    Target tried = target();
    int needed = isProven ? 1 : FAILURES_THAT_PROVE;
    long start = System.nanoTime();
    for (int failures = 0;
        failures < needed;
        failures = reaches(pod, tried.address()) ? 0 : failures + 1) {
      if (failures == 0 && System.nanoTime() - start > SETTLING_TIME.toNanos()) {
        isProven = false;
        throw refusal(
            "The cluster does not cut guests off from the network, so none is run. The operator must add a NetworkPolicy that denies all traffic of pods labelled dev.cloche.role=guest, and use a network plug-in that enforces it.");
      }
    }
    if (!tried.isListening()) {
      throw refusal("The pod that the network is checked against has ended. Try again.");
    }
    isProven = true;
  }

  @Override
  public void close() {
    Target last = target;
    if (last != null) {
      last.remove();
    }
  }

  private synchronized Target target() {
    Target current = target;
    if (current == null || !current.isListening()) {
      close();
      current = startTarget();
      target = current;
    }
    return current;
  }

  private Target startTarget() {
    PodBox pod = probes.apply(PodSpecs.Role.PROBE, probeSpec);
    try {
      var state = new Listening();
      var started =
          new Target(
              pod,
              pod.awaitRunning(probeSpec.image()),
              pod.open(
                  Box.User.SUPERVISOR,
                  List.of("python3", "-I", "-c", LISTEN, PORT),
                  InputStream.nullInputStream(),
                  state),
              state);
      if (!state
          .begun
          .completeOnTimeout(false, 2 * SETTLING_TIME.toSeconds(), TimeUnit.SECONDS)
          .join()) {
        throw refusal(
            "The network cannot be checked, since the first of the images has no python3.");
      }
      checkReachable(started.address());
      return started;
    } catch (RuntimeException | Error e) {
      pod.remove();
      throw e;
    }
  }

  private void checkReachable(String address) {
    PodBox witness = probes.apply(PodSpecs.Role.WITNESS, probeSpec);
    try {
      for (long start = System.nanoTime(); !reaches(witness, address); ) {
        if (System.nanoTime() - start > SETTLING_TIME.toNanos()) {
          throw refusal(
              "The network cannot be checked. The operator must let pods labelled dev.cloche.role=probe take connections from any pod in their namespace, and those labelled dev.cloche.role=witness make them.");
        }
      }
    } finally {
      witness.remove();
    }
  }

  private static boolean reaches(PodBox pod, String address) {
    return pod.ask(REACH, address, PORT)
            .orElseThrow(
                () -> refusal("A pod's network cannot be checked. Its image needs bash or nc."))
        == 1;
  }

  private static ContainerException refusal(String message) {
    return new ContainerException(ContainerException.Reason.UNAVAILABLE, message);
  }
}
