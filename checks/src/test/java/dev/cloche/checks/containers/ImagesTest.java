package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Interpreter;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Workspace;
import dev.cloche.containers.Containers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** The project's two images, as {@code .ci/images} builds them. */
@EnabledIfEnvironmentVariable(
    named = "CLOCHE_TEST_IMAGES",
    matches = "true",
    disabledReason = "checks/containers builds the images")
class ImagesTest extends WithEngine {
  @Test
  void theDefaultImageHasItsToolsAndShowsCharts() {
    try (Sandbox full =
        granting(Containers.builder().engine(ENGINE).image("default", "cloche-test/default"))
            .build()) {
      Workspace workspace = full.workspace().open();
      Interpreter python = workspace.interpreter("python");
      stdoutOf(
          workspace.run(
              "python --version && pip --version && node --version && git --version && jq --version && curl --version"));
      stdoutOf(
          python.run(
              "import pandas as pd, matplotlib.pyplot as plt; sales = pd.DataFrame({'amount': [1, 2]})"));

      Result result = python.run("sales.plot(); plt.show(); sales");

      assertThat(result.valueJson()).isEqualTo("[{\"amount\":1},{\"amount\":2}]");
      assertThat(result.outputs().stream().map(output -> output.forms().keySet()))
          .containsExactly(Set.of("image/png", "text/plain"), Set.of("text/html", "text/plain"));
    }
  }

  @Test
  void theServersImageRunsAProgram(@TempDir Path folder) throws Exception {
    Path program = Files.writeString(folder.resolve("main.py"), "print(6 * 7)");

    assertThat(
            docker(
                "run",
                "--rm",
                "--network",
                "none",
                "--volume",
                program + ":/main.py:ro",
                "cloche-test/server",
                "run",
                "/main.py"))
        .isEqualTo("42\n");
  }
}
