package dev.cloche.checks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Libraries;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.SessionStore;
import dev.cloche.Status;
import dev.cloche.bindings.SessionStores;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Another JVM stands for an earlier release, and stores sessions. Its QuickJS is compiled with
 * other flags, its Python has another module and prelude, and it has a native library that this one
 * lacks.
 */
@Slow
class UpgradeTest {
  private static final Path LANGUAGES = Command.ROOT.resolve("language-toolchains");
  private static final Path EARLIER = Path.of("target/earlier").toAbsolutePath();

  /** A Wasm module's custom section, named "x". */
  private static final byte[] SECTION = {0, 2, 1, 'x'};

  private static final Map<String, String> PROGRAMS =
      Map.of(
          "js",
              "const seen = new Map([['a', 41]]); function* count() { for (;;) yield seen.get('a') } const counter = count(); await approve(); [counter.next().value + 1, require('zlib').gzipSync('')[0]]",
          "python",
              "import ctypes, _cloche\nnative = ctypes.CDLL('/lib/python3.14/site-packages/counter.so')\nnative.count()\napprove()\nimport colorsys\n[40 + native.count(), _cloche.EARLIER]");

  /** Runs in the other JVM. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    try (SessionStore store = SessionStores.inFolder(folder.resolve("store"));
        Sandbox sandbox =
            Sandbox.builder()
                .sessionStore(store)
                .libraryCache(folder.resolve("cache"))
                .libraries(Libraries.of("python").add(folder.resolve("library")))
                .build()) {
      for (var program : PROGRAMS.entrySet()) {
        Session session = sandbox.session(program.getKey()).durable().open();
        Result result =
            session.run(
                Job.of(program.getKey(), program.getValue())
                    .bind("approve", Binding.answeredByCaller()));
        assertThat(result.status()).as(result.toJson()).isEqualTo(Status.SUSPENDED);
        if (program.getKey().equals("js")) {
          Files.write(folder.resolve("bare"), session.save());
          Files.write(folder.resolve("whole"), session.saveWithInterpreter());
        }
      }
    }
  }

  @Test
  void sessionsOfAnEarlierBuildGoOn(@TempDir Path folder) throws IOException {
    Files.write(
        Files.createDirectory(folder.resolve("library")).resolve("counter.so"),
        SideModules.of(
            """
        (global $n (mut i32) (i32.const 0))
        (func (export "count") (result i32) (global.set $n (i32.add (global.get $n) (i32.const 1))) (global.get $n))"""));
    String classPath =
        String.join(File.pathSeparator, earlierJavaScript(), earlierPython(), Command.CLASS_PATH);
    Command.run(
            folder,
            List.of(
                Command.JAVA,
                "-cp",
                classPath,
                "-Dcloche.root=" + Command.ROOT,
                UpgradeTest.class.getName()),
            folder.toString())
        .succeeded();

    try (SessionStore store = SessionStores.inFolder(folder.resolve("store"));
        Sandbox sandbox =
            Sandbox.builder()
                .sessionStore(store)
                .libraryCache(folder.resolve("new-cache"))
                .build()) {
      assertThat(sandbox.listSessions("default", null, "", 9))
          .hasSize(2)
          .allSatisfy(
              summary -> {
                Session session = sandbox.findSession("default", null, summary.id()).orElseThrow();
                assertThat(approved(session)).isEqualTo(List.of(42, 31));
                assertThat(session.fork().run("6 * 7").value()).isEqualTo(42);
              });
    }
    try (Sandbox sandbox = Sandbox.create()) {
      byte[] bare = Files.readAllBytes(folder.resolve("bare"));
      assertThatThrownBy(() -> sandbox.session("js").restore(bare))
          .hasMessageContaining("another build");
      assertThat(
              approved(sandbox.session("js").restore(Files.readAllBytes(folder.resolve("whole")))))
          .isEqualTo(List.of(42, 31));
    }
  }

  private static Object approved(Session session) {
    return session.resume(List.of(session.pending().get(0).answer(true))).value();
  }

  private static String earlierJavaScript() throws IOException {
    Path guest = copyOfGuest("javascript");
    Command.run(
            LANGUAGES.resolve("javascript"),
            List.of("python3", "-B", "interpreter/build.py"),
            guest.toString(),
            "-Os")
        .succeeded();
    assertThat(
            Files.mismatch(
                guest.resolve("quickjs.wasm"),
                LANGUAGES.resolve("javascript/target/guest/quickjs.wasm")))
        .isLessThan(1000);
    return build("dev.cloche.javascript.internal.BuildImages", guest);
  }

  private static String earlierPython() throws IOException {
    Path guest = copyOfGuest("python");
    Files.write(guest.resolve("python.wasm"), SECTION, StandardOpenOption.APPEND);
    Files.writeString(
        guest.resolve("python/_cloche/__init__.py"), "EARLIER = 31\n", StandardOpenOption.APPEND);
    return build("dev.cloche.python.internal.BuildImage", guest);
  }

  private static Path copyOfGuest(String language) throws IOException {
    Path original = LANGUAGES.resolve(language + "/target/guest");
    Path copy = EARLIER.resolve(language + "/guest");
    try (Stream<Path> files = Files.walk(original)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = copy.resolve(original.relativize(file));
        Files.createDirectories(target.getParent());
        Files.copy(file, target, StandardCopyOption.REPLACE_EXISTING);
      }
    }
    return copy;
  }

  private static String build(String builder, Path guest) throws IOException {
    String classes = guest.resolveSibling("classes").toString();
    Command.run(
            guest,
            List.of(Command.JAVA, "-cp", Command.CLASS_PATH, builder),
            guest.toString(),
            classes)
        .succeeded();
    return classes;
  }
}
