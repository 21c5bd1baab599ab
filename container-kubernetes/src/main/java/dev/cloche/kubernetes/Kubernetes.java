package dev.cloche.kubernetes;

import static java.util.Objects.requireNonNull;

import dev.cloche.containers.Platform;
import dev.cloche.kubernetes.internal.PodEngine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Locked-down pods, for {@link dev.cloche.containers.Containers.Builder#platform}.
 *
 * <pre>{@code
 * Containers.builder()
 *     .platform(Kubernetes.builder().namespace("cloche-guests").build())
 *     .image("default", "registry.example/cloche/default")
 *     .build();
 * }</pre>
 *
 * <p>Each pod meets the restricted Pod Security Standard, and has no service account token. The
 * namespace needs a NetworkPolicy that denies all traffic of pods labelled {@code
 * dev.cloche.role=guest}. No pod is used until it has failed to reach another of Cloche's.
 */
public final class Kubernetes {
  private Kubernetes() {}

  /** Returns a builder with every default. */
  public static Builder builder() {
    return new Builder();
  }

  /** The operator's settings. A bad value is an {@link IllegalArgumentException} at once. */
  public static final class Builder {
    private final Map<String, String> nodeLabels = new LinkedHashMap<>();
    private final List<String> pullSecrets = new ArrayList<>();
    private String namespace = "cloche-guests";
    private @Nullable Path kubeconfig;
    private boolean sharesWorkspaces;

    private Builder() {}

    /**
     * Sets the pods' namespace, which should hold nothing else. The default is {@code
     * cloche-guests}.
     */
    public Builder namespace(String name) {
      if (!name.matches("[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?")) {
        throw new IllegalArgumentException(
            "a namespace has up to 63 small letters, digits and hyphens");
      }
      namespace = name;
      return this;
    }

    /**
     * Sets the file that names the cluster. The default is that of {@code kubectl}, or else the
     * pod's own account.
     */
    public Builder kubeconfig(Path file) {
      if (!Files.isReadable(file)) {
        throw new IllegalArgumentException("the kubeconfig " + file + " cannot be read");
      }
      kubeconfig = file;
      return this;
    }

    /** Keeps pods to the nodes that have a label. By default they may run on any. */
    public Builder nodeLabel(String name, String value) {
      nodeLabels.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
      return this;
    }

    /** Names a secret in the namespace with which images are pulled. */
    public Builder imagePullSecret(String name) {
      pullSecrets.add(requireNonNull(name, "name"));
      return this;
    }

    /**
     * Has workspaces outlive their sandbox, and lets every sandbox that shares them in this
     * namespace serve them all. By default a workspace ends with the sandbox that opened it.
     */
    public Builder shareWorkspaces() {
      sharesWorkspaces = true;
      return this;
    }

    /**
     * Returns what one sandbox takes, and closes. The cluster is first contacted when it is needed.
     */
    public Platform build() {
      return new PodEngine(
          new PodEngine.Options(
              namespace,
              kubeconfig,
              Map.copyOf(nodeLabels),
              List.copyOf(pullSecrets),
              sharesWorkspaces));
    }
  }
}
