package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.AuditRecord;
import dev.cloche.Binding;
import dev.cloche.GuestException;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.PreparedProgram;
import dev.cloche.Result;
import dev.cloche.RowResult;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PreparedProgramsTest {
  private final List<AuditRecord> records = new CopyOnWriteArrayList<>();
  @AutoClose private final Sandbox sandbox = Sandbox.builder().audit(records::add).build();

  private PreparedProgram prepare(String language, String code) {
    return sandbox.prepare(Job.of(language, code.translateEscapes()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | add     | function add(a, b) { return a + b }
          js | add     | const add = async (a, b) => a + b
          js | add     | export function add(a, b) { return a + b }
          js | add     | const plus = (a, b) => a + b; export { plus as add }
          js | add     | module.exports = { add(a, b) { return this.id(a) + b }, id: a => a }
          js | process | const process = (a, b) => a + b
          js | escape  | export const escape = (a, b) => a + b
          js | add     | import { add } from './lib.js'; export { add }
          js | plus    | export { add as plus } from './lib.js'
          js | add     | export * from './lib.js'
          js | wrong   | export * from './lib.js'; export const wrong = (a, b) => a + b
          js | default | export { add as default } from './lib.js'
          js | default | async function main(a, b) { return a + b }
          js | default | export default (a, b) => a + b
          js | default | module.exports = (a, b) => a + b
          js | default | function (a, b) { return a + b }
          js | default | (a, b) => a + b
          ts | add     | export const add = (a: number, b: number): number => a + b
          py | add     | def add(a, b): return a + b\\nadd
          py | add     | import asyncio\\nawait asyncio.sleep(0.001)\\nasync def add(a, b): return await asyncio.sleep(0.001, a + b)
          """)
  void aFunctionIsCalledHoweverItIsDeclared(String language, String function, String code) {
    Job job =
        Job.of(language, code.translateEscapes())
            .file("lib.js", "export const add = (a, b) => a + b, wrong = () => 0");
    assertThat(sandbox.prepare(job).call(function, 40, 2).value()).isEqualTo(42);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | const fs = require('fs'); let n = 0; fs.writeFileSync('f', 'x'); function next() { fs.appendFileSync('f', 'y'); return [++n, fs.readFileSync('f', 'utf8'), Math.random()] }
          py | import random\\nn = [0]; f = open('f', 'w'); f.write('x')\\ndef next(): n[0] += 1; f.write('y'); f.flush(); return [n[0], open('f').read(), random.random()]
          """)
  void eachCallStartsWhereLoadingEnded(String language, String code) {
    PreparedProgram program = prepare(language, code);
    Result first = program.call("next");
    Result second = program.call("next");
    assertThat(second.valueJson()).startsWith("[1,\"xy\",").isNotEqualTo(first.valueJson());
    assertThat(second.files()).containsOnlyKeys("f");
    assertThat(program.call("eval").error().orElseThrow().message()).endsWith("It has: next.");
  }

  @Test
  void callsHaveTheJobsGrantsAndMayChangeThem() {
    Binding who = Binding.function(String.class, (unused, call) -> call.user().orElse("nobody"));
    PreparedProgram program =
        sandbox.prepare(Job.javascript("const ask = () => who('')").bind("who", who));
    assertThat(program.call("ask").value()).isEqualTo("nobody");
    assertThat(program.with(job -> job.user("u")).call("ask").value()).isEqualTo("u");
    assertThatThrownBy(() -> program.with(job -> job.tenant("other")).call("ask"))
        .isInstanceOf(InvalidJobException.class);
    program.close();
    assertThatThrownBy(() -> program.call("ask")).hasMessage("the prepared program was closed");
  }

  @Test
  void aProgramThatDoesNotLoadIsNotPrepared() {
    assertThatThrownBy(() -> prepare("js", "\\nnull.x"))
        .isInstanceOf(GuestException.class)
        .hasMessageEndingWith("(line 2)");
    assertThatThrownBy(() -> prepare("py", "raise SystemExit"))
        .hasMessageContaining("exits as it loads");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | function rule({ n }) {\\n if (n % 1000 == 7) throw new RangeError('no'); return 2 * n }
          js | async function rule({ n }) { if (n == 5) await new Promise(r => setTimeout(r, 5))\\n if (n % 1000 == 7) throw Error('no'); return 2 * n }
          py | def rule(row):\\n  assert row['n'] % 1000 != 7, 'no'\\n  return 2 * row['n']
          py | async def rule(row):\\n  assert row['n'] % 1000 != 7, 'no'\\n  return await __import__('asyncio').sleep(0.005 * (row['n'] == 5), 2 * row['n'])
          py | async def inner(n):\\n  assert n % 1000 != 7, 'no'\\n  return 2 * n\\nrule = lambda row: inner(row['n'])
          """)
  void aBatchGivesOrderedResultsWithAnErrorARow(String language, String code) {
    List<RowResult> rows = new ArrayList<>();
    Result result =
        prepare(language, code)
            .batch(
                "rule",
                IntStream.range(0, 5000).mapToObj(n -> n == 9 ? new Object() : Map.of("n", n)),
                rows::add);
    assertThat(result.isOk()).as(result.toString()).isTrue();
    assertThat(rows).hasSize(5000);
    for (int n = 0; n < 5000; n++) {
      RowResult row = rows.get(n);
      assertThat(row.index()).isEqualTo(n);
      if (n == 9) {
        assertThat(row.error().orElseThrow().name()).isEqualTo("ValueError");
      } else if (n % 1000 == 7) {
        assertThat(row.error().orElseThrow().toString()).endsWith("no (line 2)");
      } else {
        assertThat(row.value()).isEqualTo(2 * n);
      }
    }
    assertThat(records)
        .extracting(record -> record.function().orElse(""))
        .containsExactly("", "rule");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | let seen = 0; function rule(n) { while (n % 3 == 2); return ++seen }
          py | seen = []\\ndef rule(n):\\n  while n % 3 == 2: pass\\n  seen.append(n)\\n  return len(seen)
          """)
  void aRowThatMeetsItsOwnLimitFailsAloneAndTheRestStartAfresh(String language, String code) {
    List<RowResult> rows = new ArrayList<>();

    Result result =
        prepare(language, code)
            .batch("rule", IntStream.range(0, 7).boxed(), Duration.ofMillis(700), rows::add);

    assertThat(result.error()).isEmpty();
    assertThat(rows)
        .extracting(row -> row.isOk() ? row.value() : row.error().orElseThrow().limit())
        .containsExactly(1, 2, Limit.COMPUTE, 1, 2, Limit.COMPUTE, 1);
  }

  @Test
  void aLimitEndsAnEndlessBatchAfterTheRowsThatFinished() {
    var pulled = new AtomicLong();
    List<RowResult> rows = new ArrayList<>();
    Result result =
        prepare("js", "function rule(n) { while (n == 3); return n }")
            .with(job -> job.limits(Limits.defaults().fuel(20_000_000)))
            .batch("rule", Stream.generate(pulled::getAndIncrement), rows::add);
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.FUEL);
    assertThat(rows).extracting(RowResult::value).containsExactly(0, 1, 2);
    assertThat(pulled.get()).isLessThan(3000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | const rule = n => n == 1 ? process.exit(0) : n
          py | rule = lambda n: exit() if n == 1 else n
          """)
  void aBatchThatExitsEarlyIsNotOk(String language, String code) {
    List<RowResult> rows = new ArrayList<>();
    Result result = prepare(language, code).batch("rule", Stream.of(0, 1, 2), rows::add);
    assertThat(rows).hasSize(1);
    assertThat(result.error().orElseThrow().message()).contains("middle of the batch");
  }

  @Test
  void anInterruptEndsABatchThatWaitsForItsSource() {
    PreparedProgram program = prepare("js", "const rule = n => n");
    Thread.currentThread().interrupt();
    Result result = program.batch("rule", Stream.of(1, 2, 3), row -> {});
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void aSinkThatThrowsEndsTheBatch() throws InterruptedException {
    PreparedProgram program = prepare("js", "const rule = n => n");
    assertThatThrownBy(
            () ->
                program.batch(
                    "rule",
                    Stream.generate(() -> 1),
                    row -> {
                      throw new ArithmeticException();
                    }))
        .isInstanceOf(ArithmeticException.class);
    while (records.size() < 2) {
      Thread.sleep(10);
    }
    assertThat(records.get(1).status()).contains(Status.CANCELLED);
  }
}
