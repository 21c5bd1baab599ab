package dev.cloche.wasm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The preview 1 programs of WebAssembly/wasi-testsuite, from a checkout of prod/testsuite-base. */
class WasiTestsuiteTest {
  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @TestFactory
  @EnabledIfEnvironmentVariable(
      named = "WASI_TESTSUITE",
      matches = ".+",
      disabledReason = "set WASI_TESTSUITE to a checkout of WebAssembly/wasi-testsuite to run this")
  Stream<DynamicTest> everyProgramPasses() throws IOException {
    String checkout = System.getenv("WASI_TESTSUITE");

    List<Path> programs;
    try (Stream<Path> files = Files.walk(Path.of(checkout, "tests"))) {
      programs =
          files
              .filter(
                  file ->
                      file.getParent().endsWith("wasm32-wasip1")
                          && file.toString().endsWith(".wasm"))
              .sorted()
              .toList();
    }
    assertThat(programs).isNotEmpty();
    return programs.stream()
        .map(program -> dynamicTest(program.getFileName().toString(), () -> check(program)));
  }

  private static void check(Path program) throws IOException {
    Path settings = Path.of(program.toString().replaceFirst("wasm$", "json"));
    JsonNode spec =
        new ObjectMapper().readTree(Files.exists(settings) ? Files.readString(settings) : "{}");
    Job job =
        Job.wasm(Files.readAllBytes(program))
            .args(spec.path("args").valueStream().map(JsonNode::asText).toList());
    for (var variable : spec.path("env").properties()) {
      job = job.env(variable.getKey(), variable.getValue().asText());
    }
    if (spec.hasNonNull("root")) {
      job = job.folder(program.resolveSibling(spec.get("root").asText()), "/");
    }

    Result result = SANDBOX.run(job);

    assertThat(result.exitCode())
        .as("%s: %s %s", program.getFileName(), result, result.stderr())
        .hasValue(spec.path("exit_code").asInt(0));
    if (spec.has("stdout")) {
      assertThat(result.stdout()).isEqualTo(spec.get("stdout").asText());
    }
  }
}
