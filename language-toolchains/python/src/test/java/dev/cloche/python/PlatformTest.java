package dev.cloche.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each program under {@code platform} prints what its {@code .out} file holds. */
class PlatformTest extends WithSandbox {
  @ParameterizedTest
  @ValueSource(strings = {"hashes", "signals", "system", "threads", "time-formats"})
  void aProgramPrintsWhatCPythonDoes(String name) throws IOException {
    Path folder = Path.of("src/test/resources/platform");

    Result result = sandbox.run(Job.python(Files.readString(folder.resolve(name + ".py"))));

    assertThat(result.stdout())
        .as(result.toJson())
        .isEqualTo(Files.readString(folder.resolve(name + ".out")));
  }
}
