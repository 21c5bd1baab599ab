package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.BackgroundProcess;
import dev.cloche.ContainerException;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Workspace;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkspacesTest extends WithEngine {
  private Workspace open() {
    return sandbox.workspace().environment("small").open();
  }

  @Test
  void filesLastAndAreAudited() {
    byte[] bytes = new byte[3 << 20];
    new Random(1).nextBytes(bytes);
    try (Workspace workspace = open()) {
      workspace.write("-d/é '$(x)\n", bytes);
      stdoutOf(workspace.run("ln -s /etc ./-d/link; mkdir ./-d/.sub"));
      assertThat(workspace.read("/work/-d/é '$(x)\n")).isEqualTo(bytes);
      assertThat(workspace.list("-d"))
          .extracting(entry -> entry.name() + " " + entry.type())
          .containsExactly(".sub directory", "link link", "é '$(x)\n file");
      workspace.delete("-d");
      assertThatThrownBy(() -> workspace.read("-d")).hasMessageContaining("no such file");
      assertThatThrownBy(() -> workspace.write("/bin/x", bytes))
          .hasMessageFindingMatch("Read-only|Permission denied");
      assertThatThrownBy(() -> workspace.read("/dev/zero"))
          .hasMessageContaining("not a regular file");
    }
    assertThat(records)
        .extracting(record -> record.action().orElseThrow())
        .containsExactly(
            "open", "write", "exec", "read", "list", "delete", "read", "write", "read", "close");
  }

  @Test
  void aWriteThatDoesNotFitLosesNothing() {
    try (Sandbox small = granting(containers().diskBytes(1 << 20)).build()) {
      Workspace workspace = small.workspace().open();
      workspace.write("a", new byte[] {1});
      assertThatThrownBy(() -> workspace.write("a", new byte[2 << 20]))
          .isInstanceOf(ContainerException.class);
      assertThat(workspace.read("a")).containsExactly(1);
      assertThat(workspace.list(".")).hasSize(1);
    }
  }

  @Test
  void tenantsAndUsersAreApart() {
    Workspace first = sandbox.workspace().tenant("a").user("u").open();
    Workspace second = sandbox.workspace().tenant("b").user("u").open();
    stdoutOf(first.run("echo secret | tee mine /tmp/mine /dev/shm/mine"));
    assertThat(second.run("find /work /tmp /dev/shm -name mine").stdout()).isEmpty();
    assertThat(sandbox.findWorkspace("a", "u", first.id())).isPresent();
    assertThat(sandbox.findWorkspace("b", "u", first.id())).isEmpty();
    assertThat(sandbox.findWorkspace("a", "v", first.id())).isEmpty();
    assertThatThrownBy(() -> first.run(Job.shell("true").tenant("b")))
        .isInstanceOf(InvalidJobException.class);
    assertThat(first.run(Job.python("open('mine').read()")).value()).isEqualTo("secret\n");
    sandbox.workspace().tenant("a").open();
    assertThatThrownBy(() -> sandbox.workspace().tenant("a").open())
        .isInstanceOf(SandboxFullException.class);
  }

  @Test
  void aTimeoutKillsAllThatTheCommandStartedAndNothingElse() {
    Workspace workspace = open();
    BackgroundProcess bystander = workspace.start(Job.shell("sleep 77"));
    Result result =
        workspace.run(
            Job.shell("trap '' TERM; setsid sleep 91 & env -i sleep 92 & sleep 93")
                .timeout(Duration.ofSeconds(2)));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.TIMEOUT);
    assertThat(stdoutOf(workspace.run("ps -o args")))
        .contains("sleep 77")
        .doesNotContain("sleep 9");
    assertThat(bystander.result()).isNotDone();
  }

  @Test
  void aBackgroundProcessIsWatchedAndStopped() throws Exception {
    Workspace workspace = open();
    BackgroundProcess process = workspace.start(Job.shell("seq 400000; echo ready; sleep 99"));
    eventually(() -> process.stdout().endsWith("400000\nready\n"));
    assertThat(process.stdout()).hasSize(64 * 1024);
    assertThat(workspace.findProcess(process.id()).orElseThrow().stop().status())
        .isEqualTo(Status.CANCELLED);
    assertThat(workspace.run("ps -o args").stdout()).doesNotContain("sleep 99");
    assertThat(workspace.start(Job.shell("exit 5")).result().get().exitCode()).hasValue(5);
  }

  @Test
  void aCommandThatNeverReadsAnEndlessInputStillEnds() throws IOException {
    try (var never = new PipedOutputStream()) {
      assertThat(stdoutOf(open().run(Job.shell("echo done").stdin(new PipedInputStream(never)))))
          .isEqualTo("done\n");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"small", "dev"})
  void aWriteFollowsALinkAndARefusalChangesNothing(String environment) {
    Workspace workspace = sandbox.workspace().environment(environment).open();
    stdoutOf(workspace.run("echo old >file; ln -s file link"));
    workspace.write("link", new byte[] {1});
    assertThatThrownBy(() -> workspace.write("new/", new byte[1])).hasMessageContaining("folder");
    assertThatThrownBy(() -> workspace.delete("/work/")).isInstanceOf(ContainerException.class);
    assertThat(workspace.list("."))
        .extracting(entry -> entry.type().toString())
        .containsExactly("file", "link");
    workspace.delete("link");
    assertThat(workspace.read("file")).containsExactly(1);
  }

  @Test
  void aCallersMistakesAreNamed() {
    Workspace workspace = open();
    assertThatThrownBy(() -> workspace.run(Job.shell("true").environment("dev")))
        .hasMessage("environment: must be the workspace's, which is small");
    Thread.currentThread().interrupt();
    try {
      assertThatThrownBy(() -> workspace.list(".")).hasMessageContaining("interrupted");
    } finally {
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void itIsRemovedWhenIdleAndAtItsLifetime() throws Exception {
    // A cluster's first container takes the longest to start.
    stdoutOf(sandbox.run(Job.shell("true")));
    Workspace idle =
        sandbox.workspace().environment("small").idleTimeout(Duration.ofSeconds(1)).open();
    Workspace aged =
        sandbox.workspace().environment("small").maxLifetime(Duration.ofSeconds(8)).open();
    assertThat(aged.run("sleep 99").error().orElseThrow().message()).contains("maximum lifetime");
    assertThatThrownBy(() -> idle.run("true")).hasMessageContaining("was idle");
    eventually(() -> leftovers().isEmpty());
  }

  @Test
  void aWorkspaceWhoseContainerDiesIsFreedWithoutBeingUsed() throws Exception {
    List<Workspace> both = List.of(sandbox.workspace().open(), sandbox.workspace().open());
    both.get(0).start(Job.shell("sleep 100"));

    for (String id : leftovers().strip().split("\n", -1)) {
      kill(id);
    }

    eventually(() -> both.stream().noneMatch(Workspace::isOpen));
    assertThat(stdoutOf(sandbox.run(Job.shell("echo free")))).isEqualTo("free\n");
  }
}
