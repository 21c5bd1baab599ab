package dev.cloche.kubernetes.internal;

import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.spi.support.Resources;
import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.PodBuilder;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import java.security.SecureRandom;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** All that a pod is denied, in Kubernetes' terms. */
record PodSpecs(Map<String, String> nodeLabels, List<String> pullSecrets) {
  static final String ROLE_LABEL = "dev.cloche.role";
  static final String SHARED_LABEL = "dev.cloche.shared";

  private static final String SUPERVISOR = Resources.text(PodSpecs.class, "supervise.sh");
  private static final SecureRandom USERS = new SecureRandom();

  /** Above a node's own users and those that it maps into user namespaces by default. */
  private static final long FIRST_USER = 1_000_000_000;

  private static final int USER_COUNT = 1_000_000_000;

  /** What a pod is for. The NetworkPolicy selects only guests. */
  enum Role {
    GUEST,
    /** The target against which the network is checked. */
    PROBE,
    /** Shows that the target takes connections from pods that are not of its own kind. */
    WITNESS
  }

  Pod of(String name, Role role, Box.Spec spec, boolean isShared) {
    Confinement caps = spec.caps();
    long user = FIRST_USER + USERS.nextInt(USER_COUNT);
    Map<String, Long> disks = new TreeMap<>(spec.disks());
    disks.put("/dev/shm", caps.sharedMemoryBytes());
    return new PodBuilder()
        .withNewMetadata()
        .withName(name)
        .addToLabels(ROLE_LABEL, role.name().toLowerCase(Locale.ROOT))
        .addToLabels(SHARED_LABEL, String.valueOf(isShared))
        .endMetadata()
        .withNewSpec()
        .withRuntimeClassName(caps.runtime())
        .withNodeSelector(nodeLabels)
        .withImagePullSecrets(pullSecrets.stream().map(LocalObjectReference::new).toList())
        .withRestartPolicy("Never")
        .withActiveDeadlineSeconds(spec.seconds())
        .withTerminationGracePeriodSeconds(0L)
        .withAutomountServiceAccountToken(false)
        .withEnableServiceLinks(false)
        .withHostname("localhost")
        // A name that is looked up fails at once, and tells nobody anything.
        .withDnsPolicy("None")
        .withNewDnsConfig()
        .withNameservers("127.0.0.1")
        .endDnsConfig()
        .withNewSecurityContext()
        .withRunAsNonRoot(true)
        .withRunAsUser(user)
        .withRunAsGroup(user)
        .withNewSeccompProfile()
        .withType("RuntimeDefault")
        .endSeccompProfile()
        .endSecurityContext()
        .withVolumes(
            disks.entrySet().stream()
                .map(disk -> volumeOf(disk.getKey(), disk.getValue()))
                .toList())
        .withContainers(containerOf(spec, disks.keySet(), isShared))
        .endSpec()
        .build();
  }

  private static Container containerOf(Box.Spec spec, Set<String> disks, boolean isShared) {
    Confinement caps = spec.caps();
    var memory = new Quantity(String.valueOf(caps.memoryBytes()));
    long milliCpus = Math.round(caps.cpus() * 1000);
    List<String> supervisor =
        List.of("/bin/sh", "-c", SUPERVISOR, "cloche", String.valueOf(!isShared));
    return new ContainerBuilder()
        .withName("guest")
        .withImage(spec.image())
        .withImagePullPolicy("IfNotPresent")
        // Kubernetes would take a dollar sign for one of its own variables.
        .withCommand(
            PodBox.confined(caps, supervisor).stream()
                .map(word -> word.replace("$", "$$"))
                .toList())
        .withWorkingDir("/")
        .withStdin(!isShared)
        .withStdinOnce(!isShared)
        .withVolumeMounts(
            disks.stream()
                .map(
                    path ->
                        new VolumeMountBuilder().withName(nameOf(path)).withMountPath(path).build())
                .toList())
        .withNewResources()
        .withLimits(
            Map.of(
                "memory",
                memory,
                "cpu",
                new Quantity(milliCpus + "m"),
                "ephemeral-storage",
                new Quantity("64Mi")))
        .withRequests(
            Map.of("memory", memory, "cpu", new Quantity(Math.max(10, milliCpus / 20) + "m")))
        .endResources()
        .withNewSecurityContext()
        .withAllowPrivilegeEscalation(false)
        .withReadOnlyRootFilesystem(true)
        .withNewCapabilities()
        .withDrop("ALL")
        .endCapabilities()
        .endSecurityContext()
        .build();
  }

  private static Volume volumeOf(String path, long bytes) {
    return new VolumeBuilder()
        .withName(nameOf(path))
        .withNewEmptyDir()
        .withMedium("Memory")
        .withSizeLimit(new Quantity(String.valueOf(bytes)))
        .endEmptyDir()
        .build();
  }

  private static String nameOf(String path) {
    return path.startsWith("/home/") ? "home" : path.substring(1).replace('/', '-');
  }
}
