package dev.cloche.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FilesTest extends WithSandbox {
  @TempDir Path host;

  @Test
  void theResultHasWhatChangedAndNothingElse() {
    Result result =
        sandbox.run(
            job("""
                import os, pathlib
                os.remove("gone.txt")
                os.rename("old.txt", "in/new.txt")
                with open("log.txt", "a") as log: log.write("b")
                pathlib.Path("same.txt").write_text("same")
                pathlib.Path("/tmp/scratch").write_text("x")
                unclosed = open("résumé 1.txt", "w")
                unclosed.write("é")
                1 / 0
                """)
                .file("gone.txt", "")
                .file("old.txt", "o")
                .file("./log.txt", "a")
                .file("same.txt", "same")
                .file("in/kept.txt", "k"));
    assertThat(textOf(result))
        .isEqualTo("{gone.txt=null, in/new.txt=o, log.txt=ab, old.txt=null, résumé 1.txt=é}");
    assertThat(result.toJson())
        .contains("\"files\":{\"gone.txt\":null,\"in/new.txt\":{\"$bytes\":\"bw==\"}");
  }

  @Test
  void archivesLeftOpenAreComplete() {
    Result written =
        sandbox.run(
            job(
                """
        import gzip, zipfile
        z = zipfile.ZipFile("a.zip", "w")
        z.writestr("a", "zipped")
        g = gzip.open("a.gz", "wt")
        g.write("gzipped")
        """));
    Job read =
        job("import gzip, zipfile¶[zipfile.Path('a.zip', 'a').read_text(), gzip.open('a.gz', 'rt').read()]")
            .files(written.files());
    assertThat(sandbox.run(read).value()).isEqualTo(List.of("zipped", "gzipped"));
  }

  @Test
  void aListingEndsThoughItsLoopAddsEntriesAndCanBeRewound() {
    String code =
        """
        import os
        for entry in os.scandir('d'):
            os.rename(entry.path, 'd/x' + entry.name)
        folder = os.open('d', os.O_RDONLY)
        os.listdir(folder), os.listdir(folder)
        """;
    assertThat(sandbox.run(Job.python(code).file("d/a", "")).valueJson())
        .isEqualTo("[[\"xa\"],[\"xa\"]]");
  }

  @Test
  void aListingKeepsAFileThatIsReplacedMeanwhile() {
    String code =
        """
        import os
        for name in [*range(200), 'index']:
            open(f'd/{name}', 'w').close()
        seen = []
        for entry in os.scandir('d'):
            open('new', 'w').close()
            os.replace('new', 'd/index')
            seen.append(entry.name)
        len(seen), seen.count('index')
        """;
    assertThat(sandbox.run(Job.python(code).file("d/0", "")).valueJson()).isEqualTo("[201,1]");
  }

  @Test
  void aDeletedDirectoryHasNoPathAndHoldsNoAncestor() {
    Job job =
        job(
            """
        import os
        os.makedirs("a/b")
        os.chdir("a/b")
        os.rmdir("/work/a/b")
        try: os.getcwd()
        except FileNotFoundError: is_gone = True
        is_gone and not os.path.exists("..")
        """);
    assertThat(sandbox.run(job).value()).isEqualTo(true);
  }

  @Test
  void aLinkThatLeavesAndReturnsNamesNoHostFolder() throws IOException {
    Path granted = Files.createDirectories(host.resolve("granted"));
    Files.writeString(granted.resolve("open"), "fine");
    Files.createSymbolicLink(granted.resolve("link"), Path.of("../granted/open"));
    Job job =
        job("import os¶[os.readlink('/d/link'), open('/d/link').read()]").folder(granted, "/d");
    assertThat(sandbox.run(job).value()).isEqualTo(List.of("open", "fine"));
  }

  @Test
  void aJobsFilesAreImportableAndWinOverTheLibrary() {
    Job job =
        job("import statistics, pkg.tool¶[statistics.MINE, pkg.tool.N]")
            .file("statistics.py", "\uFEFFMINE = 1\r\n")
            .file("pkg/tool.py", "N = 2");
    Result result = sandbox.run(job);
    assertThat(result.value()).isEqualTo(List.of(1, 2));
    assertThat(result.files()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "open('/tmp/big', 'wb').write(bytes(2000))",
        "f = open('sparse', 'wb', 0); f.seek(1 << 50); f.write(b'x')",
        "open('long', 'wb').truncate(1 << 40)",
        "import os; f = open('a', 'wb', 0); f.write(bytes(600)); os.remove('a'); open('b', 'wb', 0).write(bytes(600))",
        "[open(f'/tmp/{n}', 'wb', 0).close() for n in range(30000)]"
      })
  void filesPastTheirCapEndTheCall(String code) {
    Result result =
        sandbox.run(
            job(code.replace("'wb')", "'wb', 0)")).limits(Limits.defaults().fileBytes(1000)));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.FILES);
  }

  @Test
  void deletingGivesRoomBack() {
    Job job =
        job(
            "import os¶for n in range(50):¶    with open('a', 'wb') as f: f.write(bytes(900))¶    os.remove('a')");
    assertThat(sandbox.run(job.limits(Limits.defaults().fileBytes(1000))).isOk()).isTrue();
  }

  @Test
  void aGrantedFolderIsAPrivateCopy() throws IOException {
    Files.writeString(Files.createDirectories(host.resolve("sub")).resolve("a.txt"), "host");
    Files.writeString(host.resolve("b.txt"), "b");
    Job job =
        job("""
            import os, shutil
            before = open("data/sub/a.txt").read(), sorted(os.listdir("data"))
            with open("data/sub/a.txt", "a") as f: f.write("+guest")
            os.remove("data/b.txt")
            shutil.move("data/sub", "moved")
            before
            """)
            .folder(host, "data");
    for (int call = 0; call < 2; call++) {
      Result result = sandbox.run(job);
      assertThat(result.valueJson()).isEqualTo("[\"host\",[\"b.txt\",\"sub\"]]");
      assertThat(textOf(result))
          .isEqualTo("{data/b.txt=null, data/sub/a.txt=null, moved/a.txt=host+guest}");
    }
    assertThat(host.resolve("sub/a.txt")).hasContent("host");
    assertThat(host.resolve("b.txt")).exists();
  }

  @Test
  void noPathOrLinkLeavesAGrantedFolder() throws IOException {
    Path secret = Files.writeString(host.resolve("secret"), "canary");
    Path granted = Files.createDirectories(host.resolve("granted"));
    Files.writeString(granted.resolve("open"), "fine");
    Files.createSymbolicLink(granted.resolve("absolute"), secret);
    Files.createSymbolicLink(granted.resolve("relative"), Path.of("../secret"));
    Files.createSymbolicLink(granted.resolve("parent"), Path.of(".."));
    Files.createSymbolicLink(granted.resolve("here"), Path.of("."));
    Files.createSymbolicLink(granted.resolve("detour"), Path.of("here/../secret"));
    Files.createSymbolicLink(granted.resolve("inside"), granted.toRealPath().resolve("open"));
    Job job =
        job("""
            import os
            os.symlink(inputs, "/data/mine")
            def read(path):
                try: return open(path).read()
                except OSError: return None
            paths = ["absolute", "relative", "parent/secret", "detour", "../secret", "mine", inputs, "inside", "here/open"]
            [read(os.path.join("/data", path)) for path in paths]
            """)
            .input(secret.toString())
            .folder(granted, "/data");
    assertThat(sandbox.run(job).valueJson())
        .isEqualTo("[null,null,null,null,null,null,null,\"fine\",\"fine\"]");
  }

  @Test
  void badFilesAreRefusedBeforeTheGuestRuns() {
    for (String path : List.of("../a", "/a", "a/", "", "a\\b", "x".repeat(300))) {
      assertThatThrownBy(() -> job("").file(path, "")).isInstanceOf(InvalidJobException.class);
    }
    assertThatThrownBy(() -> sandbox.run(job("").file("a", "").file("a/b", "")))
        .hasMessageContaining("both a file and a folder");
    assertThatThrownBy(
            () -> sandbox.run(job("").file("a", "12345").limits(Limits.defaults().fileBytes(4))))
        .hasMessageContaining("fileBytes");
    assertThatThrownBy(() -> job("").folder(host.resolve("absent"), "/data"))
        .hasMessageContaining("not a folder");
  }

  private static String textOf(Result result) {
    Map<String, String> text = new TreeMap<>();
    result
        .files()
        .forEach((path, bytes) -> text.put(path, bytes == null ? null : new String(bytes, UTF_8)));
    return text.toString();
  }
}
