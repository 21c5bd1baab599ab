package dev.cloche.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Status;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PythonProgramsTest extends WithSandbox {
  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '§',
      textBlock =
          """
          x = 1 ==> null
          inputs + 1 ==> 21
          x = 2; x * inputs ==> 40
          x = (1 +¶2)¶max(¶  x,¶  0,¶)  # three¶¶# done ==> 3
          s = '''¶1 + 1¶'''¶len(s) ==> 7
          x = [¶1¶] ==> null
          if inputs:¶    5 ==> null
          ```python¶__name__¶``` ==> "__main__"
          import asyncio¶await asyncio.sleep(0.01, 'late') ==> "late"
          import asyncio¶seen = []¶async def add():¶    await asyncio.sleep(0.01)¶    seen.append(1)¶t = asyncio.create_task(add()) if await asyncio.sleep(0, 1) else 0¶seen ==> [1]
          async def main(): return 4¶main() ==> 4
          import asyncio¶try:¶    await asyncio.wait_for(asyncio.Event().wait(), 0.01)¶except TimeoutError:¶    r = 'timed out'¶r ==> "timed out"
          import asyncio¶asyncio.run(asyncio.to_thread(abs, -3)) ==> 3
          import dataclasses, enum¶class E(enum.Enum): A = 'a'¶@dataclasses.dataclass¶class P: x: int; e: E¶[P(1, E.A), (1,), {2}, range(2), {3: None}] ==> [{"x":1,"e":"a"},[1],[2],[0,1],{"3":null}]
          import datetime as d, decimal¶[d.datetime(2030, 1, 2, tzinfo=d.UTC), d.timedelta(minutes=1.5), d.timedelta(0), decimal.Decimal('1.10'), float('inf'), 2 ** 70] ==> ["2030-01-02T00:00:00+00:00","PT90S","PT0S",1.10,{"$number":"Infinity"},1180591620717411303424]
          import datetime as d, zoneinfo as z¶[d.datetime(y, 7, 1, tzinfo=z.ZoneInfo('America/New_York')).strftime('%z %Z') for y in (1900, 2025, 2300)] ==> ["-0500 EST","-0400 EDT","-0400 EDT"]
          import datetime as d, decimal¶decimal.getcontext().prec = 2¶{2 ** 64: d.timedelta(hours=1)} ==> {"18446744073709551616":"PT3600S"}
          import time¶[time.mktime((2020, 14, 1, 0, 0, 0, 0, 0, 0)), time.strftime('%F %Z', time.localtime(0))] ==> [1612137600.0,"1970-01-01 UTC"]
          import hashlib¶hashlib.sha256(b'').hexdigest()[:8] ==> "e3b0c442"
          import zipfile¶with zipfile.ZipFile('/tmp/a.zip', 'w', zipfile.ZIP_DEFLATED) as z: z.writestr('n', 'x' * 99)¶len(zipfile.ZipFile('/tmp/a.zip').read('n')) ==> 99
          import sys¶sys.setrecursionlimit(10 ** 6)¶def down(n): return n and 1 + down(n - 1)¶down(50000) ==> 50000
          chain = None¶for _ in range(300000): chain = [chain]¶del chain¶'freed' ==> "freed"
          """)
  void aProgramHasTheValueThatItsAuthorExpects(String code, String json) {
    assertThat(sandbox.run(job(code).input(20)).valueJson()).isEqualTo(json);
    assertThat(sandbox.run(job("\uFEFF" + code.replace("¶", "\r\n")).input(20)).valueJson())
        .isEqualTo(json);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[1,2.5,true,null,\"é\\uD83D\",{}]",
        "[9007199254740993,0.1234567890123456789012345,{\"$number\":\"NaN\"},{\"$bytes\":\"AP8=\"}]",
        "{\"$object\":{\"$bytes\":\"mine\"}}"
      })
  void aValueComesBackAsItWentIn(String json) {
    assertThat(sandbox.run(job("inputs").inputJson(json)).valueJson()).isEqualTo(json);
  }

  @Test
  void numbersKeepAllTheirDigits() {
    assertThat(sandbox.run(job("inputs * 2").input(new BigDecimal("19.90"))).value())
        .isEqualTo(new BigDecimal("39.80"));
    assertThat(run("7 ** 9000").value()).isEqualTo(BigInteger.valueOf(7).pow(9000));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = " ==> ",
      quoteCharacter = '§',
      textBlock =
          """
          x = 1¶1 / 0 ==> ZeroDivisionError ==> 2 ==> division
          x = 1¶def f(:¶1 ==> SyntaxError ==> 2 ==> syntax
          import json¶¶json.loads('{') ==> JSONDecodeError ==> 3 ==> Expecting
          import asyncio¶async def f():¶    raise ValueError('inner')¶asyncio.run(f()) ==> ValueError ==> 3 ==> inner
          import asyncio¶await asyncio.sleep(0)¶[][0] ==> IndexError ==> 3 ==> range
          import numpy ==> ModuleNotFoundError ==> 1 ==> only the standard library
          import tkinter¶tkinter.Tk() ==> OSError ==> 2 ==> display
          import threading¶threading.Event().wait() ==> RuntimeError ==> 2 ==> Deadlock
          import socket¶socket.socket() ==> OSError ==> 2 ==> no sockets
          input() ==> EOFError ==> 1 ==> EOF
          import json¶json.loads('[' * 200000) ==> RecursionError ==> 2 ==> overflow
          a = []¶for _ in range(100000): a = [a]¶repr(a) ==> RecursionError ==> 3 ==> overflow
          """)
  void anErrorHasItsNameLineAndCauseAndNoFrameOfOurs(
      String code, String name, int line, String cause) {
    GuestError error = errorOf(code);
    assertThat(error.name()).as(error.toString()).isEqualTo(name);
    assertThat(error.line()).isEqualTo(line);
    assertThat(error.message()).contains(cause);
    assertThat(error.stack()).contains("main.py").doesNotContain("/lib/", "<frozen");
  }

  @Test
  void whatCannotCrossOrCannotEndSaysSo() {
    assertThat(errorOf("{'rows': [object()]}").message()).contains("type object at $.rows[0]");
    assertThat(errorOf("a = []¶a.append(a)¶a").message()).contains("a cycle at $[0]");
    assertThat(errorOf("import asyncio¶await asyncio.Event().wait()").message())
        .contains("can never happen");
    assertThat(errorOf("import asyncio¶asyncio.run(asyncio.Event().wait())").message())
        .contains("can never happen");
  }

  @Test
  void aProgramEndsAsAProcessWould() {
    Result result =
        sandbox.run(
            job("import atexit, os, sys¶atexit.register(print, 'bye')¶print(sys.argv, dict(os.environ))¶sys.exit('why')")
                .args(List.of("é"))
                .env("A", "b"));
    assertThat(result.stdout()).isEqualTo("['main.py', 'é'] {'A': 'b'}\nbye\n");
    assertThat(result.stderr()).isEqualTo("why\n");
    assertThat(result.exitCode()).hasValue(1);
  }

  @Test
  void unittestRunsTheProgramsTests() {
    Result result =
        run(
            "import unittest¶class T(unittest.TestCase):¶    def test_sum(self): self.assertEqual(1 + 1, 3)¶unittest.main()");
    assertThat(result.stderr()).contains("FAILED (failures=1)", "self.assertEqual(1 + 1, 3)");
    assertThat(result.exitCode()).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "import os; os.system('ls')",
        "import os; os.popen('ls')",
        "import asyncio; await asyncio.create_subprocess_exec('ls')",
        "import multiprocessing; multiprocessing.Pool(2)",
        "import concurrent.futures as f; f.ProcessPoolExecutor()"
      })
  void startingAProcessNeedsAContainer(String code) {
    assertThat(run("try:¶    " + code + "¶except BaseException: pass").status())
        .isEqualTo(Status.NEEDS_CONTAINER);
  }

  @ParameterizedTest
  @CsvSource({
    "'import time; time.sleep(1e6)', TIMEOUT",
    "'bytearray(200 << 20)', MEMORY",
    "'[str(n) for n in range(10 ** 9)]', MEMORY"
  })
  void noExceptClauseCatchesALimit(String code, Limit limit) {
    Limits limits =
        Limits.defaults()
            .memoryBytes(40 << 20)
            .timeout(Duration.ofSeconds(limit == Limit.TIMEOUT ? 1 : 60));
    Result result =
        sandbox.run(job("try:¶    " + code + "¶except BaseException: pass").limits(limits));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(limit);
  }

  @Test
  void callsShareNoRandomnessFilesOrStateAndASeedRepeatsACall() {
    Job job =
        job(
            """
            import builtins, os, random, secrets, sqlite3, tempfile, time, uuid
            clean = not hasattr(builtins, "leak") and os.listdir("/tmp") == os.listdir() == []
            builtins.leak = open("left", "w")
            time.sleep(0.001)
            [clean, random.random(), secrets.token_hex(), uuid.uuid4(), tempfile.mkdtemp(), time.time_ns(),
             sqlite3.connect(":memory:").execute("select random()").fetchone()]
            """);
    List<?> first = (List<?>) sandbox.run(job).value();
    List<?> second = (List<?>) sandbox.run(job).value();
    assertThat(List.of(first.get(0), second.get(0))).isEqualTo(List.of(true, true));
    IntStream.range(1, first.size())
        .forEach(i -> assertThat(first.get(i)).isNotEqualTo(second.get(i)));

    Result seeded = sandbox.run(job.seed(5));
    Result again = sandbox.run(job.seed(5));
    assertThat(again.valueJson()).isEqualTo(seeded.valueJson());
    assertThat(again.usage().fuel()).isEqualTo(seeded.usage().fuel());
  }

  @Test
  void freeingALongChainLeavesTheWholeStackToUse() {
    assertThat(
            run("chain = None¶for _ in range(1_000_000): chain = [chain]¶chain = None¶repr([[1]])")
                .value())
        .isEqualTo("[[1]]");
  }
}
