package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.AuditRecord;
import dev.cloche.BackgroundProcess;
import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Workspace;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.containers.Containers;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * What only Kubernetes has: a network that must be checked, and workspaces that sandboxes share.
 */
@EnabledIfEnvironmentVariable(
    named = "CLOCHE_TEST_CLUSTER",
    matches = ".+",
    disabledReason = "checks/containers starts a cluster")
class ClusterTest extends WithEngine {
  private static final Binding GREETER =
      Fetch.handledBy(
          (request, call) -> FetchResponse.of(200, "text/plain", "hello, " + call.tenant()));

  private Sandbox sharing() {
    return granting(withImages(Containers.builder().platform(cluster().shareWorkspaces().build())))
        .sharedWorkspaceFetch(tenant -> Optional.of(GREETER))
        .audit(records::add)
        .build();
  }

  @Test
  void aClusterThatDoesNotCutGuestsOffIsRefused() throws Exception {
    try (Sandbox unguarded =
        granting(
                withImages(Containers.builder().platform(cluster().namespace("unguarded").build())))
            .build()) {
      Result result = unguarded.run(Job.shell("echo ran"));

      assertThat(result.stdout()).isEmpty();
      assertThat(result.error().orElseThrow().message())
          .contains("does not cut guests off", "NetworkPolicy");
    }
    assertThat(kubectl("get", "pods", "--namespace", "unguarded", "--output", "name")).isEmpty();
  }

  @Test
  void aPodHasNoTokenAndItsEnvironmentIsNotInTheCluster() throws Exception {
    Workspace workspace = sandbox.workspace().open();

    assertThat(
            workspace
                .run(Job.shell("ls /run/secrets /var/run/secrets").env("K", "5ecret"))
                .stdout())
        .isEmpty();
    assertThat(workspace.run("head -c 2000000000 /dev/zero >/dev/termination-log").isOk())
        .isFalse();
    assertThat(inspect(leftovers().strip())).doesNotContain("5ecret");
  }

  @Test
  void theRuntimeIsThePodsClass() {
    try (Sandbox other = granting(containers().runtime("absent")).build()) {
      assertThat(other.run(Job.shell("true")).error().orElseThrow().message())
          .startsWith("The cluster refused");
    }
  }

  @Test
  void aSharedWorkspaceOutlivesTheSandboxThatOpenedIt() throws Exception {
    String asker =
        "import urllib.request as web\nwhile url := input(): print(web.urlopen(url).read().decode())";
    String id;
    String processId;
    URI preview;
    try (Sandbox first = sharing()) {
      Workspace workspace =
          first.workspace().tenant("a").user("u").fetch(GREETER).metadata(Map.of("k", 1)).open();
      id = workspace.id();
      stdoutOf(workspace.interpreter("py").run("n = 42"));
      workspace.start(Job.shell("python3 -m http.server 8000"));
      BackgroundProcess process =
          workspace.startInteractive(Job.python("print('before')\n" + asker));
      processId = process.id();
      preview = workspace.expose(8000);
      ProcessesTest.awaitOutput(process, "before");
    }
    try (Sandbox second = sharing();
        Sandbox third = sharing()) {
      assertThat(second.findWorkspace("b", "u", id)).isEmpty();
      assertThat(second.findWorkspace("a", null, id)).isEmpty();
      assertThat(second.listWorkspaces("a", "u", "", 10))
          .singleElement()
          .matches(summary -> summary.metadata().equals(Map.of("k", 1)));
      Workspace workspace = second.findWorkspace("a", "u", id).orElseThrow();
      Workspace same = third.findWorkspace("a", "u", id).orElseThrow();
      assertThat(workspace.interpreter("py").run("n").value()).isEqualTo(42);
      assertThat(workspace.expose(8000).getHost()).isEqualTo(preview.getHost());
      assertThat(Visitor.statusOf(workspace.expose(8000))).isEqualTo(200);

      BackgroundProcess process = workspace.findProcess(processId).orElseThrow();
      process.send("https://a.test/\n");
      ProcessesTest.awaitOutput(process, "before\nhello, a\n");
      same.findProcess(processId).orElseThrow().stop();
      assertThat(process.result().get(30, TimeUnit.SECONDS).status()).isEqualTo(Status.CANCELLED);

      same.close();
      assertThat(second.findWorkspace("a", "u", id)).isEmpty();
      eventually(() -> !workspace.isOpen());
    }
    assertThat(records).filteredOn(record -> record.action().orElse("").equals("close")).hasSize(1);
  }

  @Test
  void aKeptProcessHasItsLatestOutputAndItsEnding() throws Exception {
    try (Sandbox first = sharing();
        Sandbox second = sharing();
        Workspace workspace = first.workspace().containerImage("small").open()) {
      BackgroundProcess process =
          workspace.start(Job.shell("cat; seq 900000; echo end >&2; exit 5").stdin("given"));
      BackgroundProcess followed =
          second
              .findWorkspace("default", null, workspace.id())
              .orElseThrow()
              .findProcess(process.id())
              .orElseThrow();

      for (BackgroundProcess each : List.of(process, followed)) {
        assertThat(each.result().get(60, TimeUnit.SECONDS).exitCode()).hasValue(5);
        assertThat(each.stdout()).hasSize(64 * 1024).endsWith("899999\n900000\n");
        assertThat(each.stderr()).isEqualTo("end\n");
      }
      assertThat(workspace.findProcess(UUID.randomUUID().toString())).isEmpty();
    }
  }

  @Test
  void useOnOneSandboxKeepsItFromBeingIdleOnAnotherAndTheQuotaIsShared() throws Exception {
    try (Sandbox first = sharing();
        Sandbox second = sharing()) {
      first.workspace().containerImage("small").maxLifetime(Duration.ofSeconds(25)).open();
      Workspace opened =
          first.workspace().containerImage("small").idleTimeout(Duration.ofSeconds(3)).open();
      Workspace found = second.findWorkspace("default", null, opened.id()).orElseThrow();
      assertThatThrownBy(() -> second.workspace().open()).isInstanceOf(SandboxFullException.class);

      assertThat(stdoutOf(found.run("sleep 9; echo alive"))).isEqualTo("alive\n");

      eventually(() -> leftovers().isEmpty());
      eventually(
          () ->
              records.stream().filter(record -> record.action().orElse("").equals("close")).count()
                  == 2);
      assertThat(records)
          .extracting(AuditRecord::code)
          .contains(
              "The container was idle for 3 s.",
              "The container reached its maximum lifetime of 25 s.");
    }
  }
}
