package dev.cloche.kubernetes.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Shelf;
import dev.cloche.spi.call.Value;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.PodResource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Shared workspaces. Their notes are their pods' annotations, which no guest can read. */
record PodShelf(PodEngine engine) implements Shelf {
  private static final String PREFIX = "dev.cloche.";
  private static final String ID = PREFIX + "id";

  /** A pod that has no notes by then was left by a JVM that died as it started it. */
  private static final Duration LISTING_TIME = Duration.ofMinutes(10);

  private static final int MAX_CONFLICTS = 10;
  private static final int CONFLICT = 409;

  @Override
  public Box start(Entry entry, Box.Spec spec) {
    PodBox pod = engine.startGuest(entry.id(), spec, true);
    try {
      Map<String, String> notes = new HashMap<>(entry.notes());
      notes.put("id", entry.id());
      note(entry.id(), notes);
      return pod;
    } catch (RuntimeException | Error e) {
      pod.remove();
      throw e;
    }
  }

  @Override
  public Box attach(String id, Confinement caps) {
    Cluster cluster = engine.cluster();
    var box = new PodBox(cluster, PodEngine.podNameOf(id), caps);
    // Looked up after the box has begun to listen, so that its end cannot be missed.
    if (find(id).isEmpty()) {
      box.leave();
    }
    return box;
  }

  @Override
  public List<Entry> all() {
    Cluster cluster = engine.cluster();
    List<Pod> pods = cluster.cached();
    pods.stream()
        .filter(PodShelf::isOrphan)
        .forEach(pod -> cluster.discard(pod.getMetadata().getName()));
    return pods.stream().flatMap(pod -> entryOf(pod).stream()).toList();
  }

  @Override
  public Optional<Entry> find(String id) {
    return id.matches("[0-9a-f-]{35}[0-9a-f]")
        ? fetch(id).flatMap(PodShelf::entryOf)
        : Optional.empty();
  }

  @Override
  public void note(String id, Map<String, ? extends @Nullable String> changes) {
    engine.cluster().ask(PodEngine.podNameOf(id), pod -> patch(pod, changes, Map.of()));
  }

  @Override
  public String noteUnlessThere(String id, String key, String value) {
    return engine
        .cluster()
        .ask(
            PodEngine.podNameOf(id),
            pod -> {
              for (int conflicts = 0; ; conflicts++) {
                ObjectMeta now = pod.require().getMetadata();
                try {
                  String existing = now.getAnnotations().get(PREFIX + key);
                  if (existing == null) {
                    patch(
                        pod,
                        Map.of(key, value),
                        Map.of("resourceVersion", now.getResourceVersion()));
                  }
                  return requireNonNullElse(existing, value);
                } catch (KubernetesClientException e) {
                  if (e.getCode() != CONFLICT || conflicts == MAX_CONFLICTS) {
                    throw e;
                  }
                }
              }
            });
  }

  @Override
  public boolean remove(String id) {
    return engine.cluster().delete(PodEngine.podNameOf(id));
  }

  private Optional<Pod> fetch(String id) {
    return engine.cluster().ask(PodEngine.podNameOf(id), pod -> Optional.ofNullable(pod.get()));
  }

  @CanIgnoreReturnValue
  private static Pod patch(
      PodResource pod,
      Map<String, ? extends @Nullable String> changes,
      Map<String, String> conditions) {
    Map<String, @Nullable String> annotations = new HashMap<>();
    changes.forEach((key, value) -> annotations.put(PREFIX + key, value));
    Map<String, Object> metadata = new HashMap<>(conditions);
    metadata.put("annotations", annotations);
    return pod.patch(
        PatchContext.of(PatchType.JSON_MERGE),
        Value.of(Map.of("metadata", metadata), Long.MAX_VALUE).json());
  }

  private static Optional<Entry> entryOf(Pod pod) {
    Map<String, String> annotations = pod.getMetadata().getAnnotations();
    if (!annotations.containsKey(ID) || Cluster.hasEnded(pod)) {
      return Optional.empty();
    }
    return Optional.of(
        new Entry(
            annotations.get(ID),
            annotations.entrySet().stream()
                .filter(note -> note.getKey().startsWith(PREFIX))
                .collect(
                    Collectors.toMap(
                        note -> note.getKey().substring(PREFIX.length()), Map.Entry::getValue))));
  }

  private static boolean isOrphan(Pod pod) {
    ObjectMeta about = pod.getMetadata();
    return "true".equals(about.getLabels().get(PodSpecs.SHARED_LABEL))
        && !about.getAnnotations().containsKey(ID)
        && Instant.parse(about.getCreationTimestamp()).plus(LISTING_TIME).isBefore(Instant.now());
  }
}
