package dev.cloche.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people really save them, and inputs ten times the usual size. */
class OrdinaryInputTest {
  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  /** Parsing and stripping types burn no fuel of the job's, so only this bounds them. */
  private static final Limits PATIENT =
      Limits.defaults().timeout(Duration.ofMinutes(5)).compute(Duration.ofMinutes(1));

  /** Sorting and growing tables cost a little more than their share. */
  private static final double MOST_FOR_TEN_TIMES = 13;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      js | import { word } from "./mes données/aide é.js";~const text = `a~b`;~await kv.set("k", input.city);~[word, text.length, await kv.get("k")].join() | export const word =~"café";
      ts | import { word } from "./mes données/aide é.ts";~const text: string = `a~b`;~await kv.set("k", input.city);~[word, text.length, await kv.get("k")].join() | export const word: string =~"café";
      py | import runpy~word = runpy.run_path("mes données/aide é.py")["word"]~text = \"""a~b\"""~kv.set("k", inputs["city"])~f"{word},{len(text)},{kv.get("k")}" | word = (~"café")
      """)
  void aByteOrderMarkCrlfAccentsAndSpacesChangeNothing(
      String extension, String program, String helper, @TempDir Path folder) throws IOException {
    Map<String, String> files =
        Map.of(
            "program",
            program,
            "helper",
            helper,
            "input",
            "{~\"city\": \"Zürich\"~}~",
            "config",
            "# Réglages~keyValue:~  kv: {}~");
    for (var file : files.entrySet()) {
      Files.writeString(
          folder.resolve(file.getKey()), "\uFEFF" + file.getValue().replace("~", "\r\n"));
    }
    String script =
        """
        mkdir 'un été' && cd 'un été' && mkdir 'à lire'
        mv ../program 'mon œuvre.EXT' && mv ../helper 'à lire/aide é.EXT' && mv ../input 'entrée 1.json' && mv ../config 'mes réglages.yaml'
        trap 'cd .. && rm -r "un été"' EXIT
        cloche run 'mon œuvre.EXT' --input '@entrée 1.json' --config 'mes réglages.yaml' --dir 'à lire::mes données'
        """;
    assertThat(Command.shell(folder, script.replace("EXT", extension)).succeeded())
        .isEqualTo("café,3,Zürich\n");
  }

  static Stream<Named<IntFunction<Job>>> jobsThatReturnTheirSize() {
    return Stream.of(
        sized(
            "10 MB of input in JavaScript",
            10_000,
            n -> Job.javascript("input.length").input(records(n))),
        sized("10 MB of input in Python", 10_000, n -> Job.python("len(inputs)").input(records(n))),
        sized(
            "10 MB of standard input in JavaScript",
            10_000,
            n ->
                Job.javascript("require('fs').readFileSync(0, 'utf8').split('\\n').length - 1")
                    .stdin(("é".repeat(49) + "\r\n").repeat(n))),
        sized(
            "10 MB of standard input in Python",
            10_000,
            n ->
                Job.python("import sys\nsum(1 for _ in sys.stdin)")
                    .stdin(("é".repeat(49) + "\r\n").repeat(n))),
        sized(
            "1 MB of JavaScript",
            1000,
            n ->
                Job.javascript(
                    "let total = 0;\n"
                        + lines(
                            n,
                            "function step%1$d(amount) { return [amount, 'the note of step %1$d'].length - 1; }\ntotal += step%1$d(1);")
                        + "total")),
        sized(
            "1 MB of JavaScript that imports",
            1000,
            n ->
                Job.javascript(
                    "import { sep } from 'node:path';\nlet total = 0;\n"
                        + lines(
                            n,
                            "function step%1$d(amount) { return [amount, 'the note of step %1$d'].length - 1; }\ntotal += step%1$d(1);")
                        + "total * sep.length * require('os').EOL.length")),
        sized(
            "1 MB of TypeScript",
            1000,
            n ->
                Job.typescript(
                    "let total = 0;\n"
                        + lines(
                            n,
                            "function step%1$d(amount: number): number { return [amount, 'a note'].length - 1; }\ntotal += step%1$d(1);")
                        + "total")),
        sized(
            "1 MB of Python",
            1000,
            n ->
                Job.python(
                    "total = 0\n"
                        + lines(
                            n,
                            "def step%1$d(amount):\n    return len([amount, 'the note of step %1$d']) - 1\ntotal += step%1$d(1)")
                        + "total")),
        sized(
            "1,000 files in JavaScript",
            100,
            n ->
                Job.javascript(
                        "const fs = require('fs'); fs.readdirSync('in').map((name) => fs.copyFileSync('in/' + name, name)).length")
                    .files(files(n))),
        sized(
            "1,000 files in Python",
            100,
            n ->
                Job.python(
                        "import os, shutil\nlen([shutil.copy('in/' + name, name) for name in os.listdir('in')])")
                    .files(files(n))));
  }

  /** Fuel stands for time, and is the same on every machine. */
  @ParameterizedTest
  @MethodSource("jobsThatReturnTheirSize")
  void tenTimesTheSizeTakesTenTimesTheWorkAndMemoryAtMost(IntFunction<Job> atScale) {
    Result usual = SANDBOX.run(atScale.apply(1));
    Result large = SANDBOX.run(atScale.apply(10));
    assertThat(large.value(Integer.class)).isEqualTo(10 * usual.value(Integer.class)).isPositive();
    assertThat((double) large.usage().fuel() / usual.usage().fuel()).isLessThan(MOST_FOR_TEN_TIMES);
    assertThat((double) large.usage().memoryBytes() / usual.usage().memoryBytes())
        .isLessThan(MOST_FOR_TEN_TIMES);
  }

  @Test
  void pastALimitTheRefusalNamesItAndNoGuestRuns() {
    Job job = Job.javascript("1");
    assertThatThrownBy(() -> SANDBOX.run(Job.python("#".repeat(17 << 20))))
        .isInstanceOf(InvalidJobException.class)
        .hasMessage("code: is longer than 16 MiB");
    assertThatThrownBy(
            () -> SANDBOX.run(job.input(Collections.nCopies(Integer.MAX_VALUE, "endless"))))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContainingAll("input", "128 MiB");
    assertThatThrownBy(() -> SANDBOX.run(job.files(files(10_001))))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("more than 10000 files");
    assertThatThrownBy(() -> SANDBOX.run(job.files(Map.of("big", new byte[65 << 20]))))
        .isInstanceOf(InvalidJobException.class)
        .hasMessageContaining("limits.fileBytes is 64 MiB");
  }

  @Test
  void aProgramOfAThousandFunctionsMeansWhatASmallOneDoes() {
    String functions =
        lines(1000, "function step%1$d(amount) { return amount + %1$d; /* some padding */ }");
    assertThat(
            SANDBOX
                .run(
                    Job.javascript("function main(input) {\n" + functions + "return step5(input) }")
                        .input(1))
                .value())
        .isEqualTo(6);
    Job shadowing =
        Job.javascript("class Map {}\n" + functions + "require('./size.js')")
            .file("size.js", "module.exports = new Map([[1, 2]]).size");
    assertThat(SANDBOX.run(shadowing).value()).isEqualTo(1);
  }

  @Test
  void aThirtyMegabyteFileIsReadAsTextWithinTheDefaultMemory() {
    Job job =
        Job.javascript("require('fs').readFileSync('big.csv', 'utf8').length")
            .file("big.csv", "a,b\n".repeat(7_500_000));
    assertThat(SANDBOX.run(job).value()).isEqualTo(30_000_000);
  }

  private static Named<IntFunction<Job>> sized(String name, int usualCount, IntFunction<Job> job) {
    return Named.of(name, scale -> job.apply(scale * usualCount).limits(PATIENT));
  }

  private static List<Map<String, Object>> records(int count) {
    return IntStream.range(0, count)
        .mapToObj(
            id ->
                Map.<String, Object>of(
                    "id",
                    id,
                    "city",
                    "Zürich",
                    "price",
                    id / 8.0,
                    "note",
                    "a note of fifty letters or so, for order " + id))
        .toList();
  }

  private static String lines(int count, String template) {
    return IntStream.range(0, count)
        .mapToObj(n -> template.formatted(n) + "\n")
        .collect(Collectors.joining());
  }

  private static Map<String, byte[]> files(int count) {
    return IntStream.range(0, count)
        .boxed()
        .collect(Collectors.toMap(n -> "in/file " + n + ".txt", n -> new byte[1000]));
  }
}
