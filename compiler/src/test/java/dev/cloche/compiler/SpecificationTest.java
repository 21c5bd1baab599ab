package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.dylibso.chicory.wabt.Wast2Json;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.compiler.spi.CompilerOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIf;

/** The WebAssembly specification's own tests, read from outside the repository. */
class SpecificationTest {
  private static final Path SUITE = Path.of(System.getProperty("cloche.shared"), "wasm-spec");
  private static final Path CONVERTED = Path.of("target", "wasm-spec");

  static boolean canOrMustRun() {
    return Files.isDirectory(SUITE) || System.getenv("CI") != null;
  }

  @TestFactory
  @EnabledIf(
      value = "canOrMustRun",
      disabledReason = "-Dcloche.shared names no folder with wasm-spec")
  Stream<DynamicTest> everyAssertionHolds() throws IOException {
    assertThat(SUITE).as("the specification's tests, which CI must have").isDirectory();
    Set<String> excluded = exclusions();
    List<Path> scripts;
    try (Stream<Path> files = Files.walk(SUITE)) {
      scripts = files.filter(file -> file.toString().endsWith(".wast")).sorted().toList();
    }
    assertThat(scripts).isNotEmpty();
    return scripts.stream()
        .flatMap(
            script ->
                Stream.of(
                    test(script, "as usual", Machine.WHOLE, excluded),
                    test(script, "split everywhere", Machine.SPLIT_EVERYWHERE, excluded)));
  }

  private static DynamicTest test(
      Path script, String mode, CompilerOptions options, Set<String> excluded) {
    String name = SUITE.relativize(script).toString().replace('\\', '/');
    return dynamicTest(
        name + ", " + mode,
        () -> {
          Path json = convert(script, name);
          assertThat(Machine.onGuestThread(() -> failures(json, name, options, excluded)))
              .isEmpty();
        });
  }

  private static List<String> failures(
      Path json, String name, CompilerOptions options, Set<String> excluded) throws IOException {
    var script = new SpecScript(json.getParent(), options);
    List<String> failures = new ArrayList<>();
    for (JsonNode command : new ObjectMapper().readTree(json.toFile()).get("commands")) {
      String place = name + ":" + command.get("line");
      if (SpecScript.applies(command)) {
        Throwable failure = catchThrowable(() -> script.run(command));
        if (excluded.contains(place) != (failure != null)) {
          failures.add(
              place
                  + " "
                  + command.get("type")
                  + (failure == null ? " passes but is excluded" : " " + failure));
        }
      }
    }
    return failures;
  }

  private static Path convert(Path script, String name) throws IOException {
    Path json = CONVERTED.resolve(name).resolve("script.json").toAbsolutePath();
    if (!Files.exists(json)
        || Files.getLastModifiedTime(json).compareTo(Files.getLastModifiedTime(script)) < 0) {
      Files.createDirectories(json.getParent());
      String[] features =
          name.startsWith("proposals")
              ? new String[] {
                "--enable-exceptions", "--enable-extended-const", "--enable-tail-call"
              }
              : new String[0];
      Path source = json.resolveSibling("script.wast");
      Files.copy(script, source, StandardCopyOption.REPLACE_EXISTING);
      Wast2Json.builder()
          .withFile(source.toFile())
          .withOutput(json.toFile())
          .withOptions(features)
          .build()
          .process();
    }
    return json;
  }

  /** Each line of the list is a script's name followed by line numbers. */
  private static Set<String> exclusions() throws IOException {
    Set<String> places = new HashSet<>();
    for (String line : Files.readAllLines(Path.of("src/test/resources/spec-exclusions.txt"))) {
      if (!line.isBlank() && !line.startsWith("#")) {
        List<String> words = List.of(line.split(" ", -1));
        words.stream().skip(1).forEach(number -> places.add(words.get(0) + ":" + number));
      }
    }
    return places;
  }
}
