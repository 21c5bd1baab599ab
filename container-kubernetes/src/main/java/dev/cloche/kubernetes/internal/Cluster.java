package dev.cloche.kubernetes.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Outage;
import dev.cloche.containers.spi.Quietly;
import dev.cloche.spi.support.OwnThreads;
import io.fabric8.kubernetes.api.model.ContainerState;
import io.fabric8.kubernetes.api.model.ContainerStatus;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodList;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.informers.ResourceEventHandler;
import io.fabric8.kubernetes.client.informers.SharedIndexInformer;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Cloche's pods in one namespace: the client that changes them, and a cache that follows them. */
final class Cluster implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  final OwnThreads threads = new OwnThreads("cloche-pod");
  private final KubernetesClient client;
  private final String namespace;
  private final SharedIndexInformer<Pod> informer;
  private final Map<String, Consumer<Pod>> mourners = new ConcurrentHashMap<>();

  Cluster(@Nullable Path kubeconfig, String namespace) {
    Config config =
        kubeconfig == null
            ? Config.autoConfigure(null)
            : Config.fromKubeconfig(kubeconfig.toFile());
    client =
        new KubernetesClientBuilder()
            .withConfig(
                new ConfigBuilder(config)
                    .withConnectionTimeout((int) PATIENCE.toMillis())
                    .withRequestTimeout((int) PATIENCE.toMillis())
                    .withRequestRetryBackoffLimit(2)
                    .build())
            .withHttpClientFactory(new JdkHttpClientFactory())
            .withTaskExecutor(threads)
            .build();
    this.namespace = namespace;
    informer = pods().withLabel(PodSpecs.ROLE_LABEL).runnableInformer(0);
    try {
      // Once it has started, it keeps trying whatever happens.
      informer
          .exceptionHandler((hasStarted, failure) -> hasStarted)
          .addEventHandler(new Obituaries())
          .run();
    } catch (RuntimeException e) {
      close();
      throw unavailable(e);
    }
  }

  static boolean hasEnded(Pod pod) {
    return pod.isMarkedForDeletion()
        || Set.of("Succeeded", "Failed").contains(phaseOf(pod))
        || stateOf(pod).map(ContainerState::getTerminated).isPresent();
  }

  static Optional<ContainerState> stateOf(Pod pod) {
    return Optional.ofNullable(pod.getStatus()).stream()
        .flatMap(status -> status.getContainerStatuses().stream())
        .map(ContainerStatus::getState)
        .findFirst();
  }

  /**
   * Says what a failure means, unless it has been said. The cluster's own words are for the log.
   */
  static ContainerException unavailable(Throwable failure) {
    return new Outage(
            "The cluster",
            "No container engine can be reached: the cluster does not answer. The operator must correct its address.")
        .explain(
            failure, failure instanceof KubernetesClientException refusal && refusal.getCode() > 0);
  }

  /** Makes a request about one pod. */
  <T> T ask(String name, Function<PodResource, T> request) {
    try {
      return request.apply(pods().withName(name));
    } catch (RuntimeException e) {
      throw unavailable(e);
    }
  }

  void create(Pod pod) {
    try {
      pods().resource(pod).create();
    } catch (RuntimeException e) {
      throw unavailable(e);
    }
  }

  /** With no grace the pod's object goes at once, so only one of several who try is told true. */
  boolean delete(String name) {
    return !ask(name, pod -> pod.withGracePeriod(0).delete()).isEmpty();
  }

  /** As {@link #delete}, for a pod that will end by itself in any case. */
  void discard(String name) {
    Quietly.close(() -> delete(name));
  }

  List<Pod> cached() {
    return informer.getStore().list();
  }

  Optional<Pod> cached(String name) {
    return Optional.ofNullable(informer.getStore().getByKey(namespace + "/" + name));
  }

  /** Sets who is told of a pod's end, or with null nobody. */
  void onEnd(String name, @Nullable Consumer<Pod> mourner) {
    mourners.compute(name, (unused, earlier) -> mourner);
  }

  @Override
  public void close() {
    informer.close();
    client.close();
    threads.interrupt();
    threads.close(Duration.ofSeconds(2));
  }

  private NonNamespaceOperation<Pod, PodList, PodResource> pods() {
    return client.pods().inNamespace(namespace);
  }

  private static String phaseOf(Pod pod) {
    return pod.getStatus() == null ? "" : String.valueOf(pod.getStatus().getPhase());
  }

  /** Tells of pods that end, and clears away those that nobody else does. */
  private final class Obituaries implements ResourceEventHandler<Pod> {
    @Override
    public void onAdd(Pod pod) {
      if (hasEnded(pod)) {
        String name = pod.getMetadata().getName();
        mourn(pod);
        threads.tryExecute(() -> discard(name));
      }
    }

    @Override
    public void onUpdate(Pod before, Pod pod) {
      if (!hasEnded(before)) {
        onAdd(pod);
      }
    }

    @Override
    public void onDelete(Pod pod, boolean isStale) {
      mourn(pod);
    }

    private void mourn(Pod pod) {
      Consumer<Pod> mourner = mourners.remove(pod.getMetadata().getName());
      if (mourner != null) {
        mourner.accept(pod);
      }
    }
  }
}
