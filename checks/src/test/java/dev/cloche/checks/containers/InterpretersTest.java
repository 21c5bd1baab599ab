package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Display;
import dev.cloche.GuestError;
import dev.cloche.Interpreter;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Need;
import dev.cloche.Result;
import dev.cloche.Submission;
import dev.cloche.Workspace;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InterpretersTest extends WithEngine {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | import os from 'node:os'; const n = 20; function twice(x) { return 2 * x } | const n = await 21; class A {} | null.x | console.log(typeof A, os.EOL.length); twice(n)
          ts | import { sep } from 'node:path'; let n: number = 20; const twice = (x: number) => 2 * x | n += await 1 | throw new TypeError() | console.log(typeof twice, sep.length); twice(n)
          py | import os; n = 20\\ndef twice(x): return 2 * x | import asyncio; n = await asyncio.sleep(0, 21) | None + 1 | print(type(twice).__name__, len(os.sep)); twice(n)
          """)
  void variablesLastFromCellToCellAndPastAnError(
      String language, String first, String second, String failing, String last) {
    Interpreter interpreter = sandbox.workspace().open().interpreter(language);
    stdoutOf(interpreter.run(first.translateEscapes()));
    stdoutOf(interpreter.run(second));
    GuestError error = interpreter.run("\n" + failing).error().orElseThrow();

    Result result = interpreter.run(last);

    assertThat(error.name() + " " + error.line()).isEqualTo("TypeError 2");
    assertThat(stdoutOf(result)).isEqualTo("function 1\n");
    assertThat(result.value()).isEqualTo(42);
    interpreter.reset();
    assertThat(interpreter.run("n").error().orElseThrow().message()).contains("not defined");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | require('child_process').execSync('cat; pwd; echo $K >&2', { stdio: 'inherit' }); setTimeout(() => console.log(input, process.argv[2]), 50) | process.env.K ?? null
          py | import os, sys; os.system('cat; pwd; echo $K >&2'); print(inputs, sys.argv[1]) | os.environ.get('K')
          """)
  void aCellHasItsOwnStreamsAndSettings(String language, String code, String variable) {
    Workspace workspace = sandbox.workspace().open();
    Interpreter interpreter = workspace.in("/tmp").interpreter(language);
    for (String input : List.of("a", "b")) {
      Result result =
          interpreter.run(
              Job.of(language, code).stdin(input).input(1).args(List.of(input)).env("K", input));

      assertThat(stdoutOf(result)).isEqualTo(input + "/tmp\n1 " + input + "\n");
      assertThat(result.stderr()).isEqualTo(input + "\n");
    }
    assertThat(interpreter.run(variable).valueJson()).isEqualTo("null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | for (;;);        | process.exit(3)
          py | while True: pass | import os; os._exit(3)
          """)
  void aLimitOrAnExitEndsTheInterpreterAndTheNextCellStartsAnother(
      String language, String endless, String exit) {
    Workspace workspace = sandbox.workspace().open();
    Interpreter interpreter = workspace.interpreter(language);
    stdoutOf(interpreter.run("n = 1"));

    Result late = interpreter.run(Job.of(language, endless).timeout(Duration.ofSeconds(3)));

    assertThat(late.error().orElseThrow().limit()).isEqualTo(Limit.TIMEOUT);
    assertThat(interpreter.run("n").error().orElseThrow().message()).contains("not defined");
    assertThat(interpreter.run(exit).exitCode()).hasValue(3);
    assertThat(interpreter.run("6 * 7").value()).isEqualTo(42);
  }

  @Test
  void cellsThatComeAtOnceTakeTurns() {
    Interpreter python = sandbox.workspace().open().interpreter("python");
    String code = "import time; n = globals().get('n', 0); time.sleep(0.1); n += 1; n";

    List<Submission> cells =
        Stream.generate(() -> python.submit(Job.python(code))).limit(4).toList();

    assertThat(cells.stream().map(cell -> cell.join().value()))
        .containsExactlyInAnyOrder(1, 2, 3, 4);
  }

  @Test
  void whatIsDisplayedIsTheSameAsInAnIsolate() {
    Job job =
        Job.python(
            """
            class Card:
              def _repr_html_(self): return '<b>é</b>\\n'
              def _repr_png_(self): return b'\\x89PNG'
              def __repr__(self): return 'card'
            display('first')
            Card()""");
    List<Display> expected = sandbox.run(job).outputs();

    assertThat(expected).hasSize(2);
    for (Result result :
        List.of(
            sandbox.run(job.needs(Need.PACKAGES)),
            sandbox.workspace().open().interpreter("py").run(job))) {
      assertThat(result.outputs().stream().map(Display::forms).toList())
          .usingRecursiveComparison()
          .isEqualTo(expected.stream().map(Display::forms).toList());
    }
  }

  @Test
  void anotherLanguageIsRefused() {
    Workspace workspace = sandbox.workspace().containerImage("small").open();

    assertThatThrownBy(() -> workspace.interpreter("shell")).hasMessageContaining("terminal");
    assertThatThrownBy(() -> workspace.interpreter("py").run(Job.javascript("1")))
        .hasMessageStartingWith("language:");
    assertThat(workspace.interpreter("py").run("1").error().orElseThrow().message())
        .contains("may lack python3");
  }
}
