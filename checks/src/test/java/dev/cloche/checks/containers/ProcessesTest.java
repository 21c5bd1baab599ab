package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.BackgroundProcess;
import dev.cloche.Job;
import dev.cloche.Logs;
import dev.cloche.Result;
import dev.cloche.Workspace;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessesTest extends WithEngine {
  static void awaitOutput(BackgroundProcess process, String text) throws Exception {
    eventually(() -> process.stdout().contains(text));
  }

  @ParameterizedTest
  @ValueSource(strings = {"small", "dev"})
  void anInteractiveProcessHoldsADialogue(String image) throws Exception {
    Workspace workspace = sandbox.workspace().containerImage(image).open();
    BackgroundProcess process =
        workspace.startInteractive(
            Job.shell("while read -r line; do echo \"<$line>\"; done; echo end >&2; exit 3")
                .stdin("first\n"));
    Logs logs = process.logs();
    process.send("é\n");
    awaitOutput(process, "<é>");
    process.send("last\n");
    process.closeInput();

    var stdout = new StringBuilder();
    var stderr = new StringBuilder();
    while (logs.next(Duration.ofSeconds(1), stdout::append, stderr::append)) {
      assertThat(stdout.length()).isLessThan(100);
    }

    assertThat(stdout + "|" + stderr).isEqualTo("<first>\n<é>\n<last>\n|end\n");
    assertThat(process.result().get().exitCode()).hasValue(3);
    assertThatThrownBy(() -> process.send("more")).hasMessageContaining("has ended");
    assertThatThrownBy(() -> workspace.start(Job.shell("sleep 99")).send("x"))
        .hasMessageContaining("not interactive");
  }

  @Test
  void aTerminalHasASizeAndTakesControlKeys() throws Exception {
    Workspace workspace = sandbox.workspace().open();
    BackgroundProcess terminal = workspace.in("/tmp").openTerminal(100, 30);
    terminal.send("stty size; pwd\n");
    awaitOutput(terminal, "30 100\r\n/tmp");
    terminal.resize(50, 10);
    terminal.send("stty size; sh -c 'echo as$((1))eep; sleep 99'\n");
    awaitOutput(terminal, "as1eep");
    terminal.send("\u0003");
    // gVisor echoes the key as it is.
    awaitOutput(terminal, "runsc".equals(RUNTIME) ? "\u0003" : "^C");
    terminal.send("exit 7\n");

    assertThat(terminal.result().get(30, TimeUnit.SECONDS).exitCode()).hasValue(7);
    assertThat(terminal.stdout()).contains("10 50");
    assertThatThrownBy(() -> workspace.openTerminal(0, 1)).hasMessageStartingWith("columns:");
  }

  @Test
  void aPortIsWaitedForAndItsPreviewRevoked() throws Exception {
    Workspace workspace = sandbox.workspace().open();
    assertThat(workspace.awaitPort(8000, Duration.ofMillis(200))).isFalse();
    workspace.start(Job.shell("sleep 1; mkfifo silent; python3 -m http.server 8000"));
    assertThat(workspace.awaitPort(8000, Duration.ofSeconds(30))).isTrue();
    URI preview = workspace.expose(8000);

    try (Socket waiting = Visitor.request(preview, "/silent")) {
      assertThat(Visitor.statusOf(preview)).isEqualTo(200);
      workspace.revoke(8000);

      assertThat(new String(waiting.getInputStream().readAllBytes(), UTF_8))
          .doesNotContain("200 OK");
    }
    assertThat(Visitor.statusOf(preview)).isEqualTo(404);
    assertThat(workspace.expose(8000))
        .isNotEqualTo(preview)
        .matches(fresh -> Visitor.statusOf(fresh) == 200);
  }

  @Test
  void whatACommandLeavesRunningDoesNotHoldItsResult() {
    Result result =
        sandbox
            .workspace()
            .containerImage("small")
            .open()
            .run("{ sleep 0.2; echo late; sleep 99; } & exit 4");

    assertThat(result.exitCode()).hasValue(4);
    assertThat(result.stdout()).isEqualTo("late\n");
  }
}
