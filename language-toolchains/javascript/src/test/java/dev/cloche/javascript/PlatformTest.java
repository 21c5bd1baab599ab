package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cloche.Job;
import dev.cloche.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Each program under {@code platform} prints what its {@code .out} file holds. */
class PlatformTest extends WithSandbox {
  @TestFactory
  Stream<DynamicTest> programsPrintWhatNodeDoes() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/platform"))) {
      return files.filter(file -> file.toString().endsWith(".js")).sorted().toList().stream()
          .map(program -> dynamicTest(program.getFileName().toString(), () -> check(program)));
    }
  }

  private static void check(Path program) throws IOException {
    String stem = program.toString().replaceFirst("js$", "");
    Path stdin = Path.of(stem + "stdin");
    Result result =
        sandbox.run(
            Job.javascript(Files.readString(program))
                .stdin(Files.exists(stdin) ? Files.readAllBytes(stdin) : new byte[0]));
    assertThat(result.stdout())
        .as(program + ": " + result)
        .isEqualTo(Files.readString(Path.of(stem + "out")));
  }
}
