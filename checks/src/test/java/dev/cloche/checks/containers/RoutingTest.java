package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.ContainerException;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.NotGrantedException;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.containers.Containers;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RoutingTest extends WithEngine {
  private static final Job SPAWNING =
      Job.python("import subprocess\nprint('once')\nsubprocess.getoutput('echo hi')");

  private static String whyNot(Result result) {
    assertThat(result.status()).isEqualTo(Status.NEEDS_CONTAINER);
    return result.error().orElseThrow().message();
  }

  @Test
  void anIsolateThatStartsAProcessIsRunAgainInAContainer() {
    Result result = sandbox.run(SPAWNING);
    assertThat(result.value()).isEqualTo("hi");
    assertThat(result.stdout()).isEqualTo("once\n");
    assertThat(records)
        .singleElement()
        .matches(
            record ->
                record.id().equals(result.id()) && record.tier().orElseThrow() == Tier.CONTAINER);
    assertThat(
            sandbox
                .run(Job.javascript("require('child_process').execSync('echo hi').toString()"))
                .value())
        .isEqualTo("hi\n");
  }

  @Test
  void otherwiseTheResultSaysWhyNot() {
    assertThat(whyNot(sandbox.run(SPAWNING.tenant("ungranted")))).contains("not granted");
    assertThat(whyNot(sandbox.run(SPAWNING.fallback(false)))).contains("forbids");
    assertThat(whyNot(sandbox.run(SPAWNING.seed(1)))).contains("seed");
    assertThat(whyNot(sandbox.run(SPAWNING.onStdout(text -> {})))).contains("streamed");
    assertThat(whyNot(sandbox.session("py").open().run(SPAWNING))).contains("sessions");
    var effects = new AtomicInteger();
    Job calling =
        Job.python("effect(); import os; os.system('true')")
            .bind("effect", Binding.function(effects::incrementAndGet));
    assertThat(whyNot(sandbox.run(calling))).contains("host call");
    assertThat(effects).hasValue(1);
  }

  @Test
  void whatCannotRunInAContainerIsRefused() {
    Job shell = Job.shell("true");
    assertThatThrownBy(() -> sandbox.run(shell.tenant("ungranted")))
        .isInstanceOf(NotGrantedException.class);
    assertThatThrownBy(() -> sandbox.workspace().tenant("ungranted").open())
        .isInstanceOf(NotGrantedException.class);
    assertThatThrownBy(() -> sandbox.run(shell.limits(Limits.defaults().fuel(9))))
        .hasMessageStartingWith("limits.fuel:");
    assertThatThrownBy(() -> sandbox.session("py").open().run(SPAWNING.needs(Need.PACKAGES)))
        .hasMessageStartingWith("needs:");
    assertThat(records).hasSize(4).allMatch(record -> record.status().isEmpty());
  }

  @Test
  void aMissingPackageSaysWhichNeedWouldHelp() {
    for (Job job : List.of(Job.python("import pandas"), Job.javascript("require('sharp')"))) {
      assertThat(sandbox.run(job).error().orElseThrow().message())
          .contains("needs: [\"packages\"]");
    }
  }

  @Test
  void withoutAnEngineOrAnImageTheErrorIsClear(@TempDir Path folder) throws IOException {
    Containers.Builder absent =
        Containers.builder().engine("unix://" + folder.resolve("none.sock"));
    if (CLUSTER != null) {
      String closedPort;
      try (var socket = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
        closedPort = "127.0.0.1:" + socket.getLocalPort();
      }
      String settings =
          Files.readString(Path.of(CLUSTER, "server-kubeconfig"))
              .replaceFirst("127.0.0.1:\\d+", closedPort);
      absent =
          Containers.builder()
              .platform(
                  cluster()
                      .kubeconfig(Files.writeString(folder.resolve("kubeconfig"), settings))
                      .build());
    }
    try (Sandbox without = granting(absent).build()) {
      assertThat(without.run(Job.python("1")).value()).isEqualTo(1);
      assertThat(without.run(Job.shell("true")).error().orElseThrow().message())
          .startsWith("No container engine");
      assertThatThrownBy(() -> without.workspace().open()).isInstanceOf(ContainerException.class);
    }
    try (Sandbox without = granting(containers().image("dev", "cloche-test/absent")).build()) {
      assertThat(without.run(Job.shell("true")).error().orElseThrow().message())
          .contains("no image cloche-test/absent");
    }
  }
}
