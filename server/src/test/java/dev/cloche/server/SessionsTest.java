package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.GuestError;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.SessionBusyException;
import dev.cloche.Status;
import dev.cloche.Submission;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SessionsTest {
  @AutoClose private static final Sandbox sandbox = Sandbox.create();

  private static Session open(String language) {
    return sandbox.session(language).open();
  }

  private static String valueAfter(String language, String... cells) {
    try (Session session = open(language)) {
      String value = null;
      for (String cell : cells) {
        value = session.run(cell).valueJson();
      }
      return value;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>>",
      quoteCharacter = '~',
      textBlock =
          """
          js =>> var a = 1 ## let b = 2; const c = 3 ## a + b + c =>> 6
          js =>> const x = 1 ## const x = 2 ## let x = x0 = 3 ## x =>> 3
          js =>> let x = 1 ## let x ## x === undefined =>> true
          js =>> function f() { return n } ## const n = 1 ## const n = 2 ## f() =>> 2
          js =>> class A { v = 1 } ## class A { v = 2 } ## class B extends A {} ## new B().v =>> 2
          js =>> const { a, b: [c = 5], ...rest } = { a: 1, b: [], d: 4 } ## [a, c, rest] =>> [1,5,{"d":4}]
          js =>> const v = await Promise.resolve(7) ## v =>> 7
          js =>> const { a } = { a: 1 }; class C {} function f() { return a } return 0 ## [f(), a, C.name] =>> [1,1,"C"]
          js =>> import path from "node:path" ## path.basename("/a/b") =>> "b"
          js =>> import path from "path" ## const path = 5 ## path =>> 5
          js =>> const path = 5 ## import path from "path" ## path.sep =>> "/"
          js =>> const fs = require("fs") ## const fs = require("fs") ## typeof fs.readFileSync =>> "function"
          js =>> export const k = 4; export default function g() { return k } ## g() =>> 4
          js =>> for (let i = 0; i < 2; i++) { const inner = i } ## [typeof i, typeof inner] =>> ["undefined","undefined"]
          js =>> var fs = require("fs"); fs.writeFileSync("a", "x"); fs.linkSync("a", "b") ## fs.appendFileSync("b", "y") ## fs.readFileSync("a", "utf8") =>> "xy"
          js =>> const input = 3 ## input =>> 3
          js =>> const t = performance.now() ## await new Promise(r => setTimeout(r, 5)) ## performance.now() - t >= 5 =>> true
          ts =>> enum Color { Red, Green } ## const c: Color = Color.Green ## const c: number = c0() ; function c0() { return 9 } ## c + Color.Green =>> 10
          ts =>> import { basename, ParsedPath } from "node:path" ## basename("/a/b") =>> "b"
          py =>> x = 1 ## def f(): return x ## x = 2 ## f() =>> 2
          py =>> import colorsys ## colorsys.rgb_to_hsv(0, 0, 0)[0] =>> 0.0
          py =>> import asyncio; q = asyncio.Queue() ## asyncio.get_running_loop if 0 else await asyncio.sleep(0.001); await q.put(4) ## await q.get() =>> 4
          py =>> import random; random.seed(1) ## random.random() == random.Random(1).random() =>> true
          py =>> f = open("log", "w") ## f.write("a") ## f.write("b"); f.close() ## open("log").read() =>> "ab"
          py =>> import sqlite3; db = sqlite3.connect("d.db"); _ = db.execute("create table t(n)") ## _ = db.execute("insert into t values (3)"); db.commit() ## db.execute("select n from t").fetchone() =>> [3]
          py =>> import os; os.mkdir("d"); os.chdir("d") ## os.getcwd() =>> "/work/d"
          py =>> inputs = 3 ## inputs =>> 3
          """)
  void whatACallDeclaresLasts(String language, String cells, String value) {
    assertThat(valueAfter(language, cells.split(" ## "))).isEqualTo(value);
  }

  @Test
  void eachCallHasItsOwnInputBindingsAndOutput() {
    try (Session session = open("js")) {
      Binding twice = Binding.function(Integer.class, n -> 2 * n);
      Result first =
          session.run(
              Job.javascript("console.log(1); await twice(input)").input(4).bind("twice", twice));
      assertThat(first.value()).isEqualTo(8);
      Result second = session.run(Job.typescript("await twice(input as number)"));
      assertThat(second.stdout()).isEmpty();
      assertThat(second.error().orElseThrow().name()).isEqualTo("NotGranted");
      assertThat(session.run("input").value()).isNull();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | function f() {\\n\\n throw new Error() } | n = 2; setTimeout(() => n = 3, 1); Promise.reject(1)\\nf()
          py | def f():\\n\\n  raise ValueError()      | n = 2\\nf()
          """)
  void anOrdinaryErrorKeepsStateAndNamesThisCallsLine(
      String language, String setup, String failing) {
    try (Session session = open(language)) {
      session.run(setup.translateEscapes()).value();
      GuestError error = session.run(failing.translateEscapes()).error().orElseThrow();
      assertThat(error.line()).isEqualTo(2);
      assertThat(error.stack()).contains("cell-1.", "cell-2.");
      assertThat(session.run("n").value()).isEqualTo(2);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | LIMIT_EXCEEDED  | for (;;);
          js | LIMIT_EXCEEDED  | for (const a = []; ; ) a.push(new Uint8Array(1 << 24));
          js | LIMIT_EXCEEDED  | await new Promise(r => setTimeout(r, 1e6))
          js | OK              | process.exit(0)
          js | ERROR           | process.exit(3)
          js | NEEDS_CONTAINER | require('child_process').execSync('ls')
          py | LIMIT_EXCEEDED  | while True: pass
          py | OK              | raise SystemExit
          py | ERROR           | import os; os.abort()
          """)
  void anyOtherEndingRollsBackVariablesAndFiles(String language, Status status, String ending) {
    boolean isPython = language.equals("py");
    String write =
        isPython
            ? "n = %d; print(n, file=open('%s', 'a'))\n"
            : "n = %d; require('fs').appendFileSync('%s', n + '\\n');\n";
    String read =
        isPython
            ? "import os\n[n, open('a').read(), os.listdir()]"
            : "[n, require('fs').readFileSync('a', 'utf8'), require('fs').readdirSync('.')]";
    try (Session session = open(language)) {
      session.run(write.formatted(1, "a")).value();
      String code = write.formatted(2, "a") + write.formatted(3, "b") + ending;
      Result ended =
          session.run(Job.of(language, code).file("c", "given").timeout(Duration.ofSeconds(2)));
      assertThat(ended.status()).isEqualTo(status);
      assertThat(ended.files()).isEmpty();
      assertThat(session.run(read).valueJson()).isEqualTo("[1,\"1\\n\",[\"a\"]]");
    }
  }

  @Test
  void cancellingRollsBackAndDropsTheLateReply() throws Exception {
    var asked = new CompletableFuture<Void>();
    var answer = new CompletableFuture<String>();
    Binding slow = Binding.function(() -> asked.complete(null) ? answer : "second");
    try (Session session = open("js")) {
      session.run("var got = []");
      Submission first =
          session.submit(Job.javascript("got.push(0); got.push(await slow())").bind("slow", slow));
      asked.get();
      assertThatThrownBy(() -> session.run("1")).isInstanceOf(SessionBusyException.class);
      first.stop();
      assertThat(first.get().status()).isEqualTo(Status.CANCELLED);
      assertThatThrownBy(answer::get).isInstanceOf(CancellationException.class);
      Job second = Job.javascript("got.push(await slow()); got").bind("slow", slow);
      assertThat(session.run(second).value()).isEqualTo(List.of("second"));
    }
  }

  @Test
  void filesLastAndEachResultHasOnlyItsOwnChanges(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("one"), "1");
    Files.writeString(folder.resolve("two"), "2");
    try (Session session = open("py")) {
      assertThat(session.run(Job.python("import os").file("a", "A").folder(folder, "in")).files())
          .isEmpty();
      assertThat(session.run("os.remove('in/one'); open('b', 'w').close()").files())
          .containsOnlyKeys("in/one", "b");
      assertThat(session.run("os.remove('in/two'); open('b', 'a').write('B')").files())
          .containsOnlyKeys("in/two", "b");
      Result last =
          session.run(
              Job.python("[os.listdir('in'), open('a').read(), open('b').read()]")
                  .file("b", "new"));
      assertThat(last.valueJson()).isEqualTo("[[],\"A\",\"new\"]");
      assertThat(last.files()).isEmpty();
    }
  }

  @Test
  void theCapOnFilesCoversWhatEarlierCallsWrote() {
    Limits limits = Limits.defaults().fileBytes(1500);
    try (Session session = open("py")) {
      session.run(Job.python("open('a', 'w').write('x' * 1000)").limits(limits)).value();
      Result second = session.run(Job.python("open('b', 'w').write('x' * 1000)").limits(limits));
      assertThat(second.error().orElseThrow().limit()).isEqualTo(Limit.FILES);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | Math.random()                 | require('fs').appendFileSync('f', 'x'); n += require('fs').statSync('f').size
          py | __import__('random').random() | print(end='x', file=open('f', 'a')); n += len(open('f').read())
          """)
  void aForkIsIndependentEvenInItsRandomNumbers(String language, String random, String step) {
    try (Session original = open(language)) {
      original.run("n = 0; " + random).value();
      original.run(step).value();
      try (Session fork = original.fork()) {
        assertThat(fork.run(random).value()).isNotEqualTo(original.run(random).value());
        fork.run(step).value();
        fork.run(step).value();
        original.run(step).value();
        assertThat(List.of(original.run("n").value(), fork.run("n").value())).containsExactly(3, 6);
      }
    }
  }

  @Test
  void aGrownStateSurvivesAndNoOtherCallSeesIt() {
    try (Session session = open("js")) {
      session.run("var big = Array.from({ length: 300_000 }, (_, i) => 'secret' + i); 0").value();
      assertThat(sandbox.run(Job.javascript("typeof big")).value()).isEqualTo("undefined");
      assertThat(session.run("big.every((s, i) => s === 'secret' + i)").value()).isEqualTo(true);
      Result capped =
          session.run(Job.javascript("1").limits(Limits.defaults().memoryBytes(12 << 20)));
      assertThat(capped.error().orElseThrow().limit()).isEqualTo(Limit.MEMORY);
    }
  }

  @Test
  void aSessionBelongsToOneTenantAndUser() {
    try (Session session = sandbox.session("js").tenant("acme").user("u").open()) {
      Binding who =
          Binding.function(
              String.class, (unused, call) -> call.tenant() + call.user().orElseThrow());
      assertThat(session.run(Job.javascript("who('')").bind("who", who)).value())
          .isEqualTo("acmeu");
      assertThatThrownBy(() -> session.run(Job.javascript("1").tenant("default")))
          .hasMessageStartingWith("tenant:");
      assertThatThrownBy(() -> session.run(Job.javascript("1").user("v")))
          .hasMessageStartingWith("user:");
      assertThatThrownBy(() -> session.run(Job.python("1"))).hasMessageStartingWith("language:");
      assertThat(sandbox.findSession("acme", "u", session.id())).isPresent();
      assertThat(sandbox.findSession("acme", null, session.id())).isEmpty();
      assertThat(sandbox.findSession("other", "u", session.id())).isEmpty();
      assertThat(sandbox.findProgram("acme", "u", session.id())).isEmpty();
    }
    assertThatThrownBy(() -> open("wasm")).hasMessageContaining("has no sessions");
  }

  @Test
  void aRefusedJobLeavesTheSessionFree() {
    try (Session session = open("js")) {
      assertThatThrownBy(() -> session.run(Job.javascript("1").input(new Object())))
          .isInstanceOf(InvalidJobException.class);
      assertThat(session.run("1").value()).isEqualTo(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | process.env.OWN = 'o'              | [require('fs').readFileSync(0, 'utf8')[0], process.env.K, process.env.OWN]
          py | import os; os.environ['OWN'] = 'o' | [input(), os.getenv('K'), os.getenv('OWN')]
          """)
  void aJobsVariablesAndUnreadInputDoNotReachTheNext(String language, String setup, String read) {
    try (Session session = open(language)) {
      session.run(setup).value();
      Job job = Job.of(language, read);
      assertThat(session.run(job.stdin("a\nb\n").env("K", "k")).valueJson())
          .isEqualTo("[\"a\",\"k\",\"o\"]");
      assertThat(session.run(job.stdin("c\n")).valueJson()).isEqualTo("[\"c\",null,\"o\"]");
    }
  }

  @Test
  void aFolderReplacesTheOneThatWasGrantedInItsPlace(@TempDir Path first, @TempDir Path second)
      throws IOException {
    Files.writeString(first.resolve("a"), "1");
    Files.writeString(first.resolve("b"), "");
    Files.writeString(second.resolve("a"), "2");
    Files.writeString(second.resolve("c"), "");
    Job job = Job.python("import os; [*sorted(os.listdir('in')), open('in/a').read()]");
    try (Session session = open("py")) {
      assertThat(session.run(job.folder(first, "in")).value()).isEqualTo(List.of("a", "b", "1"));
      Result replaced = session.run(job.folder(second, "in"));
      assertThat(replaced.value()).isEqualTo(List.of("a", "c", "2"));
      assertThat(replaced.files()).isEmpty();
      session.run("open('in/a', 'w').write('3')").value();
      assertThat(session.run(job.folder(second, "in")).value()).isEqualTo(List.of("a", "c", "3"));
    }
  }

  @Test
  void aLaterJobsFilesAndBindingsLeavePythonsNamesAlone() {
    Binding rate = Binding.function(() -> 7);
    try (Session session = open("py")) {
      Job first = Job.python("import lib; lib.n = 2; rate = rate()").file("lib.py", "n = 1");
      session.run(first.bind("rate", rate)).value();
      Job second = Job.python("import lib; [lib.n, rate]").file("data.txt", "");
      assertThat(session.run(second.bind("rate", rate)).valueJson()).isEqualTo("[2,7]");
    }
  }

  @Test
  void anErrorCancelsPythonsTasksSoThatTheirLocksAreFree() {
    String failing =
        """
        import asyncio
        lock = asyncio.Lock()
        async def hold():
            async with lock: await asyncio.sleep(99)
        async def insist():
            while True:
                try: await asyncio.sleep(0)
                except asyncio.CancelledError: pass
        tasks = [asyncio.create_task(hold()), asyncio.create_task(insist())]
        await asyncio.sleep(0)
        1 / 0
        """;
    try (Session session = open("py")) {
      assertThat(session.run(failing).error().orElseThrow().name()).isEqualTo("ZeroDivisionError");
      assertThat(session.run("await lock.acquire()").value()).isEqualTo(true);
    }
  }

  @Test
  void itEndsWhenIdleAtItsLifetimeAndOnClose() throws Exception {
    Job endless = Job.javascript("await new Promise(r => setTimeout(r, 1e6))");
    Session aged = sandbox.session("js").maxLifetime(Duration.ofMillis(500)).open();
    assertThat(aged.run(endless).error().orElseThrow().message()).contains("maximum lifetime");

    Session idle = sandbox.session("js").idleTimeout(Duration.ofMillis(300)).open();
    assertThat(idle.run("await new Promise(r => setTimeout(r, 700)); 1").value()).isEqualTo(1);
    while (idle.isOpen()) {
      Thread.sleep(20);
    }
    assertThatThrownBy(() -> idle.run("1")).hasMessageContaining("was idle for");
    assertThat(sandbox.findSession("default", null, idle.id())).isEmpty();

    Session closed = open("js");
    Submission running = closed.submit(endless);
    closed.close();
    assertThat(running.get().status()).isEqualTo(Status.CANCELLED);
    assertThatThrownBy(closed::fork).hasMessage("the session was closed");
  }
}
