package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Submission;
import dev.cloche.Tier;
import dev.cloche.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsTest extends WithEngine {
  private static Job contained(String language, String code) {
    return Job.of(language, code.translateEscapes()).needs(Need.PROCESSES);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | import fs from 'node:fs'; import { two } from './lib.js'\\nfs.rmSync('gone'); fs.writeFileSync('out/é b', fs.readFileSync(0)); console.log(process.argv[2], process.env.K);\\n({ ...input, two })
          ts | const fs = require('fs'), n: number = (await import('node:path')).sep.length\\nfs.rmSync('gone'); fs.writeFileSync('out/é b', fs.readFileSync(0)); console.log(process.argv[2], process.env.K)\\nreturn { ...input, two: 2 * n }
          py | import asyncio, os, sys; from lib import two\\nos.remove('gone'); open('out/é b', 'w').write(sys.stdin.read()); print(sys.argv[1], os.environ['K'])\\nawait asyncio.sleep(0, {**inputs, 'two': two})
          """)
  void aJobHasTheSameResultInEitherTier(String language, String code) {
    Job job =
        Job.of(language, code.translateEscapes())
            .inputJson("{\"n\": 123456789012345678901234567890, \"b\": {\"$bytes\": \"AAE=\"}}")
            .file("lib.js", "export const two = 2")
            .file("lib.py", "two = 2")
            .file("gone", "")
            .file("out/kept", "same")
            .stdin("é".repeat(50_000))
            .args(List.of("$(id) 'a'"))
            .env("K", "v\"");
    Result isolated = sandbox.run(job);
    Result contained = sandbox.run(job.needs(Need.FILESYSTEM));
    assertThat(List.of(isolated.tier(), contained.tier()))
        .containsExactly(Tier.ISOLATE, Tier.CONTAINER);
    assertThat(stdoutOf(contained)).isEqualTo("$(id) 'a' v\"\n").isEqualTo(isolated.stdout());
    assertThat(contained.valueJson()).isEqualTo(isolated.valueJson());
    assertThat(contained.files())
        .containsOnlyKeys("gone", "out/é b")
        .usingRecursiveComparison()
        .isEqualTo(isolated.files());
    // gVisor shows a container no control group, and so no peak.
    assertThat(contained.usage().memoryBytes() > 0).isEqualTo(!"runsc".equals(RUNTIME));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | 1\\nthrow new RangeError('no')                 | RangeError: no (line 2)
          js | setTimeout(() => {\\nthrow new Error('late') }) | Error: late (line 2)
          js | 1\\nlet = = 2                                  | SyntaxError: Unexpected token (line 2)
          js | process.exit(3)                                | Exit: The program exited with code 3.
          py | def f():\\n  raise KeyError(1)\\nf()           | KeyError: 1 (line 2)
          """)
  void anErrorNamesTheProgramsOwnLine(String language, String code, String error) {
    Result result = sandbox.run(contained(language, code));
    assertThat(result.error().orElseThrow()).hasToString(error);
    assertThat(String.valueOf(result.error().orElseThrow().stack()))
        .doesNotContain("cloche", "<string>", "node:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | null      | function main() { console.log('once') }\\nmain()\\nmodule.exports = main
          js | null      | module.exports = class {}
          js | null      | const timer = setTimeout(() => {}); timer
          js | 2         | try { null.x } catch { if (input) 1\\nelse { 2 } }
          js | "lib.js"  | import { name } from './lib.js'; name
          py | 1         | import os; os.chdir('/tmp'); import token; token.own
          py | {"a":[1]} | import array; dict(a=array.array('i', [1]))
          """)
  void aProgramHasTheSameValueInEitherTier(String language, String value, String code) {
    Job job =
        Job.of(language, code.translateEscapes())
            .file("package.json", "{\"type\": \"module\"}")
            .file("lib.js", "export const name = await import.meta.url.split('/').pop()")
            .file("token.py", "own = 1");
    Result isolated = sandbox.run(job);
    Result contained = sandbox.run(job.needs(Need.FILESYSTEM));
    assertThat(stdoutOf(contained)).isEqualTo(stdoutOf(isolated));
    assertThat(contained.valueJson()).isEqualTo(isolated.valueJson()).isEqualTo(value);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          js | console.log(require('./lib.js').two, __dirname, process.argv[1] === __filename); module.exports = () => { throw 1 }; new Promise(() => {})
          js | exports.two = 2; console.log(require('./app.js').two, __dirname, require.main === module)
          ts | import { two } from './lib.js'; console.log(two, import.meta.dirname, import.meta.filename.endsWith('app.ts')); export default () => { throw 1 }
          py | import os, sys, lib; print(lib.two, os.path.dirname(__file__), str(sys.argv == ['my (src)/app.py']).lower()); object()
          """)
  void aScriptRunsFromItsOwnPathInEitherTier(String language, String code) {
    for (Need[] needs : new Need[][] {{}, {Need.FILESYSTEM}}) {
      UnaryOperator<Job> placed =
          job ->
              job.asScript("my (src)/app." + language)
                  .file("my (src)/app." + language, job.code())
                  .file("my (src)/lib.js", "exports.two = 2")
                  .file("my (src)/lib.py", "two = 2")
                  .needs(needs);
      Result result = sandbox.run(placed.apply(Job.of(language, code)));
      assertThat(stdoutOf(result)).isEqualTo("2 /work/my (src) true\n");
      assertThat(result.valueJson()).isEqualTo("null");
      assertThat(
              sandbox
                  .run(placed.apply(Job.of(language, "\n\nmissing()")))
                  .error()
                  .orElseThrow()
                  .line())
          .isEqualTo(3);
    }
  }

  @Test
  void onlySourceRunByItselfCanBeAScript() {
    assertThatThrownBy(() -> sandbox.run(Job.shell("true").asScript("a.sh")))
        .isInstanceOf(InvalidJobException.class);
    assertThatThrownBy(() -> sandbox.prepare(Job.python("").asScript("a.py")))
        .hasMessageContaining("runs no scripts");
  }

  @Test
  void aSlowListenerLosesNoOutput() {
    var first = new AtomicBoolean(true);
    Job job =
        Job.shell("head -c 1400000 /dev/zero").limits(Limits.defaults().outputBytes(16 << 20));
    Result result =
        sandbox.run(
            job.onStdout(
                text -> LockSupport.parkNanos(first.getAndSet(false) ? 5_000_000_000L : 0)));
    assertThat(result.stdout().length()).isEqualTo(1_400_000);
  }

  @Test
  void aLastCallMayReturnAnythingButAFaultyDictionary() {
    String started = "import subprocess\nsubprocess.run(['true'])  # Start it.";
    assertThat(sandbox.run(Job.python(started)).valueJson()).isEqualTo("null");
    assertThat(sandbox.run(contained("py", "dict(a=object())")).error().orElseThrow().message())
        .contains("at $.a");
  }

  @Test
  void aScriptWithNoInputReadsNull() {
    assertThat(stdoutOf(sandbox.run(Job.shell("cat \"$INPUT_FILE\"")))).isEqualTo("null");
  }

  @Test
  void aFunctionIsCalledWithTheInput() {
    assertThat(sandbox.run(contained("js", "async function (n) { return n + 1 }").input(1)).value())
        .isEqualTo(2);
  }

  @Test
  void aScriptRunsOnAnImageWithOnlyBusybox() {
    Job job =
        Job.shell(
                "```sh\r\ncat \"$INPUT_FILE\" - >copy\r\nln copy link; echo $1 >&2; exit 4\r\n```")
            .input(List.of(1))
            .stdin("!")
            .args(List.of("a"));
    Result result = sandbox.run(job.containerImage("small"));
    assertThat(result.exitCode()).hasValue(4);
    assertThat(result.stderr()).isEqualTo("a\n");
    assertThat(result.files().get("link")).asString().isEqualTo("[1]!");
    assertThat(sandbox.run(Job.python("1").environment("small")).error().orElseThrow().message())
        .contains("may lack python3");
    assertThatThrownBy(() -> sandbox.run(job.environment("busybox")))
        .hasMessage("environment: must be one of: dev, small");
    assertThatThrownBy(() -> sandbox.run(job.containerImage("busybox")))
        .hasMessage("containerImage: must be one of: dev, small");
  }

  @Test
  void aGrantedFolderIsCopiedAndNeverChanged(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a"), "host");
    Result result = sandbox.run(Job.shell("cat in/a; echo guest >in/a").folder(folder, "in"));
    assertThat(stdoutOf(result)).isEqualTo("host");
    assertThat(folder.resolve("a")).hasContent("host");
  }

  @Test
  void aContainerIsLockedDown() {
    String script =
        """
        [ "$(id -u)" -ge 1000 ] && echo unprivileged
        grep -E '^(CapEff|CapBnd|NoNewPrivs)' /proc/self/status | tr -d '\\t'
        ! touch /x 2>/dev/null && grep -q '^[^ ]* / [^ ]* ro[, ]' /proc/mounts && echo Read-only
        kill -9 1 2>/dev/null; sleep 0.2; echo alive
        """;

    var expected =
        new ArrayList<>(
            List.of(
                "unprivileged",
                "CapEff:0000000000000000",
                "CapBnd:0000000000000000",
                "Read-only",
                "alive"));
    // gVisor has no such flag, since it never grants a program's own privileges.
    if (!"runsc".equals(RUNTIME)) {
      expected.add(3, "NoNewPrivs:1");
    }

    assertThat(stdoutOf(sandbox.run(Job.shell(script))).lines())
        .containsExactlyElementsOf(expected);
  }

  /** A pod has an interface, which {@link ClusterTest} shows to lead nowhere, and only one user. */
  @Test
  void onAnEngineItHasNoInterfaceAndItsSupervisorIsAnotherUsers() {
    assumeTrue(CLUSTER == null, "it is not so in a cluster");
    String script =
        "id -u; sed -n 's/^ *\\([a-z0-9]*\\):.*/\\1/p' /proc/net/dev; kill -9 1 2>&1 | grep -o 'not permitted'";

    assertThat(stdoutOf(sandbox.run(Job.shell(script))).lines())
        .containsExactly("1000", "lo", "not permitted");
  }

  @Test
  void aHugeSparseFileIsNeverRead() {
    Result result = sandbox.run(Job.shell("truncate -s 1T sparse"));

    if (CLUSTER == null) {
      assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.FILES);
    } else {
      assertThat(result.stderr()).as("a pod's cap on any one file").contains("size limit");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          TIMEOUT | shell | sleep 99
          COMPUTE | shell | while :; do :; done
          MEMORY  | py    | b'x' * (200 << 20)
          OUTPUT  | shell | yes
          VALUE   | py    | 'x' * 2000
          FILES   | shell | cat /dev/zero >full
          FILES   | shell | head -c 1100000 /dev/zero >over
          FILES   | shell | truncate -s 32M sparse
          FILES   | shell | cat /dev/zero >/tmp/full
          """)
  void eachLimitTakesEffect(Limit limit, String language, String code) throws Exception {
    Limits limits =
        Limits.defaults()
            .memoryBytes(64 << 20)
            .valueBytes(1000)
            .fileBytes(1 << 20)
            .outputBytes(1000);
    limits =
        limit == Limit.TIMEOUT
            ? limits.timeout(Duration.ofSeconds(2))
            : limits.compute(Duration.ofSeconds(2));
    Result result = sandbox.run(contained(language, code).limits(limits));
    assertThat(result.error().orElseThrow().limit()).as(result.toString()).isEqualTo(limit);
    assertThat(leftovers()).isEmpty();
  }

  @Test
  void processesAndProcessorsAreCapped() {
    String code =
        """
        import os, time
        # gVisor charges a process for the time that it is held back, so pauses are told by their length.
        start = last = time.monotonic()
        running = children = 0
        charged = time.process_time()
        while running < 0.3:
            now = time.monotonic()
            running += now - last if now - last < 0.02 else 0
            last = now
        # On a busy machine it gets less than its cap, in pauses too short to tell.
        slowdown = (last - start) / min(running, time.process_time() - charged)
        try:
            while os.fork(): children += 1
            time.sleep(2); os._exit(0)
        except BlockingIOError: pass
        [children < 40, slowdown > 1.5]
        """;
    try (Sandbox capped = granting(containers().maxProcesses(40).cpus(0.3)).build()) {
      assertThat(capped.run(Job.python(code).needs(Need.PROCESSES)).valueJson())
          .isEqualTo("[true,true]");
    }
  }

  @Test
  void aCancelledJobKeepsItsOutputAndFiles() throws Exception {
    var printed = new CountDownLatch(1);
    Submission call =
        sandbox.submit(
            Job.shell("echo 1 >a; echo so far; sleep 99").onStdout(text -> printed.countDown()));
    printed.await();
    call.stop();
    assertThat(call.get().status()).isEqualTo(Status.CANCELLED);
    assertThat(call.get().stdout()).isEqualTo("so far\n");
    assertThat(call.get().files()).containsOnlyKeys("a");
  }

  @Test
  void containersEndByThemselvesWhenTheirJvmIsKilled() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Process other =
        new ProcessBuilder(
                java, "-cp", System.getProperty("java.class.path"), Victim.class.getName())
            .start();
    try {
      assertThat(other.inputReader(UTF_8).readLine()).isEqualTo("open");
      stdoutOf(sandbox.run(Job.shell("true")));
      assertThat(leftovers().lines()).as("the other JVM's container").hasSize(1);
    } finally {
      other.destroyForcibly().waitFor();
    }
    eventually(() -> leftovers().isEmpty());
  }

  static final class Victim {
    private Victim() {}

    public static void main(String[] args) {
      Workspace workspace = granting(containers()).build().workspace().open();
      workspace.run("kill -STOP 1; sleep 99 >/proc/1/fd/0 2>/dev/null &");
      System.out.println("open");
      workspace.run("sleep 99");
    }
  }
}
