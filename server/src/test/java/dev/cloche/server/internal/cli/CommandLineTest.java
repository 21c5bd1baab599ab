package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  @Test
  void bashCompletesCommandsAndOptions(@TempDir Path folder) throws Exception {
    Files.writeString(folder.resolve("script"), Invocation.of(Map.of(), "", "completion").out());
    String typing =
        """
        source ./script
        press_tab() { COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMP_LINE="$*"; _complete_cloche; echo "${COMPREPLY[@]}"; }
        press_tab cloche rep; press_tab cloche run --ti; press_tab cloche repl --lang py""";
    Process bash = new ProcessBuilder("bash", "-c", typing).directory(folder.toFile()).start();
    assertThat(bash.inputReader(UTF_8).lines()).containsExactly("repl", "--timeout", "python");
  }

  @Test
  void emojiInAValueArePrintedAsTheyAre() {
    assertThat(Invocation.of(Map.of(), "['😀', {'👍': 1}]", "run", "-", "--lang", "py").out())
        .isEqualTo("[\"😀\",{\"👍\":1}]\n");
  }

  @Test
  void slowWorkSaysThatItGoesOnAndQuickWorkSaysNothing() {
    var err = new ByteArrayOutputStream();
    var stream = new PrintStream(err, true, UTF_8);
    assertThat(new Patience(stream, Duration.ofHours(1)).during("Working", () -> 1)).isOne();
    assertThat(err.size()).isZero();

    new Patience(stream, Duration.ofMillis(1))
        .during(
            "Working",
            () -> {
              while (err.toString(UTF_8).lines().count() < 3) {
                LockSupport.parkNanos(1_000_000);
              }
              return true;
            });
    assertThat(err.toString(UTF_8)).containsPattern("^(Working… \\d+ s\\R){2}");
  }
}
