package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.AuditRecord;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.containers.Containers;
import dev.cloche.kubernetes.Kubernetes;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * The suite that every backend must pass. It runs on the private engine or cluster that {@code
 * checks/containers} starts, and never on another.
 */
abstract class WithEngine {
  static final String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");

  static final String RUNTIME = System.getenv("CLOCHE_TEST_RUNTIME");

  /** The private cluster's folder, if the suite is to run there. */
  static final String CLUSTER = System.getenv("CLOCHE_TEST_CLUSTER");

  final List<AuditRecord> records = new CopyOnWriteArrayList<>();
  Sandbox sandbox;

  static Containers.Builder containers() {
    Containers.Builder builder =
        CLUSTER == null
            ? Containers.builder().engine(ENGINE)
            : Containers.builder().platform(cluster().build());
    return withImages(RUNTIME == null ? builder : builder.runtime(RUNTIME));
  }

  static Containers.Builder withImages(Containers.Builder builder) {
    return builder.image("dev", "cloche-test/dev").image("small", "cloche-test/small");
  }

  static Kubernetes.Builder cluster() {
    return Kubernetes.builder()
        .kubeconfig(Path.of(CLUSTER, "server-kubeconfig"))
        .namespace("suite");
  }

  static Sandbox.Builder granting(Containers.Builder containers) {
    return Sandbox.builder()
        .containers(containers.build())
        .quotas(tenant -> Quotas.defaults().maxContainers(tenant.equals("ungranted") ? 0 : 2));
  }

  @BeforeEach
  void openSandbox() {
    if (System.getenv("CI") == null) {
      assumeTrue(ENGINE != null, "CLOCHE_TEST_DOCKER names no engine; .ci/run starts one");
    }
    assertThat(ENGINE).as("CLOCHE_TEST_DOCKER").isNotNull();
    sandbox = granting(containers()).audit(records::add).build();
  }

  @AfterEach
  void nothingIsLeft() throws Exception {
    if (sandbox != null) {
      sandbox.close();
      assertThat(leftovers()).isEmpty();
    }
  }

  /** The names of the guests' containers and volumes, a line each. */
  static String leftovers() throws Exception {
    return CLUSTER == null
        ? docker("ps", "--all", "--quiet") + docker("volume", "ls", "--quiet")
        : kubectl("get", "pods", "--selector", "dev.cloche.role=guest", "--output", "name");
  }

  static String inspect(String container) throws Exception {
    return CLUSTER == null
        ? docker("inspect", container)
        : kubectl("get", container, "--output", "json");
  }

  static void kill(String container) throws Exception {
    if (CLUSTER == null) {
      docker("kill", container);
    } else {
      kubectl("delete", container, "--wait=false");
    }
  }

  static String kubectl(String... arguments) throws Exception {
    return clusterTool("kubectl", arguments);
  }

  static String clusterTool(String name, String... arguments) throws Exception {
    String tool = System.getProperty("cloche.root") + "/target/kubernetes/bin/" + name;
    return output(
        Stream.concat(
                Stream.of(tool, "--kubeconfig", CLUSTER + "/kubeconfig", "--namespace", "suite"),
                Stream.of(arguments))
            .toArray(String[]::new));
  }

  static String docker(String... arguments) throws Exception {
    return output(
        Stream.concat(Stream.of("docker", "--host", ENGINE), Stream.of(arguments))
            .toArray(String[]::new));
  }

  static String output(String... command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static void eventually(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as("tries").isLessThan(600);
      Thread.sleep(50);
    }
  }

  static String stdoutOf(Result result) {
    assertThat(result.isOk()).as(result.toJson()).isTrue();
    return result.stdout();
  }
}
