package dev.cloche.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.AuditRecord;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Tests against the private engine that {@code .ci/engine} starts, and never against another. */
abstract class WithEngine {
  static final String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");

  final List<AuditRecord> records = new CopyOnWriteArrayList<>();
  Sandbox sandbox;

  static Containers.Builder containers() {
    return Containers.builder()
        .engine(ENGINE)
        .image("dev", "cloche-test/dev")
        .image("small", "cloche-test/small");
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

  static String leftovers() throws Exception {
    return docker("ps", "--all", "--quiet") + docker("volume", "ls", "--quiet");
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
