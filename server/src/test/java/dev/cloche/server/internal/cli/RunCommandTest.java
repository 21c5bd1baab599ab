package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RunCommandTest {
  private static final Path EXAMPLES = Path.of(System.getProperty("cloche.root"), "examples");

  @TempDir Path folder;

  private record Exit(int status, String out, String err) {}

  @Test
  void theFirstExamplePrintsItsOutputAndThenItsValue() {
    assertThat(cloche("", "run", EXAMPLES.resolve("hello.js").toString()))
        .isEqualTo(new Exit(0, "Running in a fresh isolate.\nHello, world!\n", ""));
  }

  @Test
  void theSalesExampleSummarisesItsInput() {
    Exit exit =
        cloche(
            "",
            "run",
            EXAMPLES.resolve("sales.js").toString(),
            "--input",
            "@" + EXAMPLES.resolve("sales.json"));
    assertThat(exit.out()).endsWith("{\"best\":\"Oslo\",\"total\":\"$2,184.50\"}\n");
  }

  @Test
  void inputArgumentsEnvironmentAndStdinReachTheProgram() throws IOException {
    String program =
        file(
            "a b é.js",
            "let text = ''; for await (const piece of process.stdin) text += piece;\n[input, process.argv.slice(2), process.env, text]");
    String input = file("input.json", "\uFEFF{\"city\":\r\n\"Zürich\"}\r\n");
    assertThat(
            cloche(
                    "piped",
                    "run",
                    program,
                    "--input",
                    "@" + input,
                    "--env",
                    "A=b=c",
                    "--",
                    "-x",
                    "@y")
                .out())
        .isEqualTo("[{\"city\":\"Zürich\"},[\"-x\",\"@y\"],{\"A\":\"b=c\"},\"piped\"]\n");
  }

  @Test
  void theExtensionPicksTheLanguage() throws IOException {
    assertThat(cloche("", "run", EXAMPLES.resolve("hello.ts").toString()).out())
        .isEqualTo("Hello from High!\n");
    assertThat(
            cloche(
                    "",
                    "run",
                    EXAMPLES.resolve("count_words.py").toString(),
                    "--dir",
                    EXAMPLES + "::/data")
                .out())
        .contains("\"city\":3");
    byte[] module =
        Wat2Wasm.parse(
            "(module (import \"wasi_snapshot_preview1\" \"proc_exit\" (func (param i32))) (func (export \"_start\") (call 0 (i32.const 7))))");
    assertThat(cloche("", "run", Files.write(folder.resolve("a.WASM"), module).toString()).status())
        .isEqualTo(7);
  }

  @Test
  void librariesAreAddedAndPicturesSaved() throws IOException {
    file(
        "logo.py",
        "class Logo:\n def _repr_svg_(self): return '<svg/>'\n def __repr__(self): return 'logo'");
    String charts = folder.resolve("new/charts").toString();

    Exit exit =
        cloche(
            "import logo; logo.Logo()",
            "run",
            "-",
            "--lang=py",
            "--libraries",
            folder.toString(),
            "--outputs",
            charts);

    assertThat(exit.out()).isEqualTo("logo\n");
    assertThat(Path.of(charts, "output-1.svg")).hasContent("<svg/>");
  }

  @Test
  void jsonPrintsTheResultAlone() throws IOException {
    Exit exit = cloche("console.log('hi'); 6 * 7", "run", "-", "--lang", "JS", "--json");
    JsonNode result = new ObjectMapper().readTree(exit.out());
    assertThat(result.get("value").asInt()).isEqualTo(42);
    assertThat(result.get("stdout").asText()).isEqualTo("hi\n");
    assertThat(result.fieldNames())
        .toIterable()
        .containsExactly(
            "id",
            "status",
            "tier",
            "value",
            "stdout",
            "stderr",
            "outputs",
            "exitCode",
            "error",
            "files",
            "calls",
            "pending",
            "usage");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          process.exit(3)     | --seed=1        | 3   | ''
          process.exit(256)   | --seed=1        | 1   | ''
          null.x              | --seed=1        | 1   | TypeError
          for (;;) {}         | --timeout=0.3s  | 124 | 300 ms
          for (;;) {}         | --fuel=100000   | 124 | fuel
          new Uint8Array(3e7) | --memory=16MiB  | 124 | 16 MiB
          1                   | --memory=1MiB   | 2   | javascript needs
          1                   | --timeout=5     | 2   | with its unit
          1                   | --fuel=0        | 2   | limits.fuel
          1                   | --input={a:1}   | 2   | not valid JSON at line 1
          1                   | --input=@absent | 2   | no such file
          1                   | --libraries=nil | 2   | no file or folder nil
          """)
  void theExitStatusTellsWhatHappened(String code, String option, int status, String message) {
    Exit exit = cloche(code, "run", "-", "--lang", "js", option);
    assertThat(exit.status()).isEqualTo(status);
    assertThat(exit.err()).contains(message);
  }

  @Test
  void aFileThatCannotBeRunSaysWhy() throws IOException {
    Path wide = Files.writeString(folder.resolve("wide.js"), "1", StandardCharsets.UTF_16);
    assertThat(cloche("", "run", wide.toString()).err()).contains("not UTF-8");
    assertThat(cloche("", "run", file("notes.txt", "1")).err()).contains("--lang");
    assertThat(cloche("", "run", file("a.js", "1"), "--lang", "cobol").err())
        .contains("javascript");
    assertThat(cloche("").status()).isEqualTo(2);
  }

  private String file(String name, String text) throws IOException {
    boolean portable =
        Charset.forName(System.getProperty("sun.jnu.encoding")).newEncoder().canEncode(name);
    return Files.writeString(
            folder.resolve(portable ? name : name.replaceAll("\\P{ASCII}", "_")), text)
        .toString();
  }

  private static Exit cloche(String stdin, String... args) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var terminal =
        new Terminal(
            new ByteArrayInputStream(stdin.getBytes(UTF_8)),
            new PrintStream(out, true, UTF_8),
            new PrintStream(err, true, UTF_8));
    return new Exit(Main.execute(terminal, args), out.toString(UTF_8), err.toString(UTF_8));
  }
}
