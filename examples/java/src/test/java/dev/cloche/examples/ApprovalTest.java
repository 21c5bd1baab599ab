package dev.cloche.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ApprovalTest {
  private static List<String> inANewJvm(String... args) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Approval.class.getName()));
    command.addAll(List.of(args));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .start()
        .inputReader(UTF_8)
        .lines()
        .toList();
  }

  @Test
  void theAnswerComesAfterARestart(@TempDir Path store) throws IOException {
    List<String> asked = inANewJvm(store.toString());

    assertThat(asked).hasSize(2).startsWith("Asking about 499 cents");
    assertThat(inANewJvm(store.toString(), asked.get(1), "yes")).containsExactly("refunded");
  }
}
