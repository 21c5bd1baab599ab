package dev.cloche.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link PlatformTest} compares the functions of {@code fs} with Node's. */
class FilesTest extends WithSandbox {
  private static final String FS = "const fs = require('fs');";

  @Test
  void changedFilesAreInTheResult() {
    Result result =
        sandbox.run(
            Job.javascript(
                    FS
                        + """
        fs.mkdirSync('out'); fs.writeFileSync('out/b', fs.readFileSync('a', 'utf8') + '!');
        fs.unlinkSync('old'); fs.writeFileSync('/tmp/scratch', 'x')""")
                .file("a", "é")
                .file("old", ""));
    assertThat(result.files()).containsOnlyKeys("out/b", "old");
    assertThat(result.files().get("out/b")).isEqualTo("é!".getBytes(UTF_8));
    assertThat(result.files().get("old")).isNull();
  }

  @Test
  void twoCallsShareNoFilesAndNoWorkingDirectory() {
    String code =
        FS
            + """
        const before = [process.cwd(), fs.readdirSync('.'), fs.readdirSync(require('os').tmpdir())];
        fs.writeFileSync('a', ''); process.chdir('/tmp'); fs.writeFileSync('b', '');
        [before, require('path').resolve('b')]""";
    for (int i = 0; i < 2; i++) {
      assertThat(run(code).valueJson()).isEqualTo("[[\"/work\",[],[]],\"/tmp/b\"]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "for (;;) fs.appendFileSync('a', 'x'.repeat(1000))",
        "fs.ftruncateSync(fs.openSync('a', 'w'), 2 ** 50)",
        "fs.writeSync(fs.openSync('a', 'w'), 'x', 2 ** 52)"
      })
  void writingPastTheLimitEndsTheCall(String code) {
    Result result = run(FS + "try { " + code + " } catch {}", Limits.defaults().fileBytes(10_000));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.FILES);
  }

  @Test
  void aGrantedFolderIsReadAndImportedButNeverChanged(@TempDir Path host) throws IOException {
    Path granted = Files.createDirectory(host.resolve("granted"));
    Files.writeString(host.resolve("outside"), "");
    Path module = Files.writeString(granted.resolve("m.mjs"), "export default 1");
    Result result =
        sandbox.run(
            Job.javascript(
                    FS
                        + """
        import n from '/data/m.mjs';
        fs.writeFileSync('/data/m.mjs', 'new');
        [n, fs.readFileSync('/data/m.mjs', 'utf8'), fs.existsSync('/data/../outside')]""")
                .folder(granted, "/data"));
    assertThat(result.valueJson()).isEqualTo("[1,\"new\",false]");
    assertThat(module).hasContent("export default 1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0", "'/dev/stdin'", "process.stdin.fd"})
  void standardStreamsAreFiles(String file) {
    String text = "é".repeat(100_000);
    String code = FS + "fs.writeFileSync('/dev/stdout', fs.readFileSync(" + file + ", 'utf8'))";
    assertThat(sandbox.run(Job.javascript(code).stdin(text)).stdout()).isEqualTo(text);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "require('net').connect(80)",
        "require('http').createServer()",
        "new (require('worker_threads').Worker)('a.js')"
      })
  void whatAnIsolateCannotDoSaysSo(String code) {
    assertThat(errorOf(FS + code).message()).contains("is not available in this sandbox");
  }
}
