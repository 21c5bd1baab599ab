package dev.cloche.kubernetes.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Engine;
import dev.cloche.containers.spi.Shelf;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Starts pods, and trusts none until it has been shown to have no network. */
public final class PodEngine implements Engine {
  /** What {@link dev.cloche.kubernetes.Kubernetes.Builder} documents. */
  public record Options(
      String namespace,
      @Nullable Path kubeconfig,
      Map<String, String> nodeLabels,
      List<String> pullSecrets,
      boolean sharesWorkspaces) {}

  private final Options options;
  private final PodSpecs specs;
  private final AtomicReference<@Nullable Cluster> cluster = new AtomicReference<>();
  private volatile @Nullable NetworkCheck network;
  private volatile boolean isClosed;

  public PodEngine(Options options) {
    this.options = options;
    specs = new PodSpecs(options.nodeLabels(), options.pullSecrets());
  }

  static String podNameOf(String id) {
    return "cloche-" + id;
  }

  @Override
  public void open(String firstImage) {
    network =
        new NetworkCheck(
            (role, spec) -> startPod(UUID.randomUUID().toString(), role, spec, false), firstImage);
  }

  @Override
  public Box start(Box.Spec spec) {
    return startGuest(UUID.randomUUID().toString(), spec, false);
  }

  @Override
  public Optional<Shelf> shelf() {
    return options.sharesWorkspaces() ? Optional.of(new PodShelf(this)) : Optional.empty();
  }

  @Override
  public void close() {
    if (network != null) {
      network.close();
    }
    isClosed = true;
    Cluster connected = cluster.get();
    if (connected != null) {
      connected.close();
    }
  }

  PodBox startGuest(String id, Box.Spec spec, boolean isShared) {
    PodBox pod = startPod(id, PodSpecs.Role.GUEST, spec, isShared);
    try {
      requireNonNull(network).awaitIsolation(pod);
      return pod;
    } catch (RuntimeException | Error e) {
      pod.remove();
      throw e;
    }
  }

  /** No lock is held while the cluster is asked, so that nothing queues behind a silent one. */
  Cluster cluster() {
    if (cluster.get() == null) {
      var connected = new Cluster(options.kubeconfig(), options.namespace());
      if (!cluster.compareAndSet(null, connected) || isClosed) {
        connected.close();
      }
    }
    return requireNonNull(cluster.get());
  }

  private PodBox startPod(String id, PodSpecs.Role role, Box.Spec spec, boolean isShared) {
    var pod = new PodBox(cluster(), podNameOf(id), spec.caps());
    try {
      cluster().create(specs.of(pod.name, role, spec, isShared));
      pod.awaitRunning(spec.image());
      if (!isShared) {
        pod.holdLifeline();
      }
      return pod;
    } catch (RuntimeException | Error e) {
      pod.remove();
      throw e;
    }
  }
}
