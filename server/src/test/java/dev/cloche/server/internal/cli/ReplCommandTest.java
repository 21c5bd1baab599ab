package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReplCommandTest {
  private volatile Process process;

  @AfterEach
  void endTheProcess() {
    if (process != null) {
      process.descendants().forEach(ProcessHandle::destroy);
      process.destroy();
    }
  }

  private static Invocation repl(String typed, String... options) {
    return Invocation.of(
        Map.of(),
        typed,
        Stream.concat(Stream.of("repl"), Stream.of(options)).toArray(String[]::new));
  }

  @ParameterizedTest
  @ValueSource(strings = {"javascript", "typescript"})
  void anEntryGoesOnUntilItIsWhole(String language) {
    String typed =
        """
        const face = {
          smile: "😀",

        };
        /* A comment
        of two lines. */ face
        `${await 1 +
        1}
        lines`
        process.stdout.write("no line break"); undefined
        {"a": 1,
         "b": [2]}
        Math.max
        _.name
        """;
    assertThat(repl(typed, "--lang", language))
        .isEqualTo(
            new Invocation(
                0,
                "{ smile: '😀' }\n'2\\nlines'\nno line break\n{ a: 1, b: [ 2 ] }\n[Function: max]\n'max'\n",
                ""));
  }

  @Test
  void aPythonBlockEndsAtAnEmptyLine() {
    String typed =
        """
        \uFEFFimport asyncio
        def double(n):
            n *= 2
            return n

        for n in (1,
                  2):
            await asyncio.sleep(0)
            print(double(n))

        if n: print("ended by the input's end")
        """;
    assertThat(repl(typed.replace("\n", "\r\n"), "--lang", "py"))
        .isEqualTo(new Invocation(0, "2\n4\nended by the input's end\n", ""));
  }

  @Test
  void pythonsValuesAreShownAsItsOwnPromptShowsThem() {
    assertThat(repl("len\n(True, b'a', '1')\n    _[2]\nNone\n", "--lang", "python"))
        .isEqualTo(new Invocation(0, "<built-in function len>\n(True, b'a', '1')\n'1'\n", ""));
  }

  @Test
  void variablesOutlastErrorsAndLimitsUntilAReset() {
    Invocation ended =
        repl(
            "let n = 1\n1 +* 2\nn = 5; for (;;) {}\nn\n.reset\ntypeof n\n.exit\n'too late'\n",
            "--fuel",
            "5000000");
    assertThat(ended.out()).isEqualTo("1\n'undefined'\n");
    assertThat(ended.err()).contains("SyntaxError", "fuel");
  }

  @Test
  void aLanguageWithNoSessionsIsBadUsage() {
    for (String language : List.of("wasm", "shell", "cobol")) {
      Invocation ended = repl("1\n", "--lang", language);
      assertThat(ended.status()).as(ended.err()).isEqualTo(2);
    }
  }

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void onATerminalLinesCanBeRecalledAndControlCStopsAnEntry() throws Exception {
    // A build that runs in the background ignores SIGINT, and passes that on.
    String onTerminal =
        "import pty, signal, sys; signal.signal(signal.SIGINT, signal.SIG_DFL); sys.exit(pty.spawn(sys.argv[1:]))";
    var builder =
        new ProcessBuilder(
                "python3",
                "-c",
                onTerminal,
                "sh",
                "-c",
                "stty columns 80 rows 24 && exec \"$@\"",
                "sh",
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "repl")
            .redirectErrorStream(true);
    builder.environment().put("TERM", "xterm");
    process = builder.start();
    try (var keys = new PrintStream(process.getOutputStream(), true, UTF_8);
        var screen = new Scanner(process.getInputStream(), UTF_8)) {
      String[][] dialogue = {
        {"", "> "},
        {"var n = (n ?? 0) + 1; n * 111\r", "111\\r(?s:.*?)> "},
        {"\u0010\r", "222\\r(?s:.*?)> "},
        {"console.log(n * 2222); for (;;) {}\r", "4444"},
        {"\u0003", "(?i)cancel(?s:.*?)> "},
        {"n * 333\r", "666\\r(?s:.*?)> "},
      };
      for (String[] turn : dialogue) {
        keys.print(turn[0]);
        assertThat(screen.findWithinHorizon(turn[1], 0)).as(turn[0]).isNotNull();
      }
      keys.print("\u0004");
      assertThat(process.waitFor()).isZero();
    }
  }
}
