package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.tuple;

import dev.cloche.Answer;
import dev.cloche.Binding;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.NotPendingException;
import dev.cloche.Pending;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.SessionBusyException;
import dev.cloche.Status;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each suspended call here is saved as bytes, and goes on in another sandbox. */
class SuspensionTest {
  @AutoClose private static final Sandbox FIRST = Sandbox.create();
  @AutoClose private static final Sandbox SECOND = Sandbox.create();

  private final AtomicInteger payments = new AtomicInteger();

  private Job equipped(Job job) {
    return job.bind("pay", Binding.function(payments::incrementAndGet));
  }

  private Job job(String language, String code) {
    return equipped(Job.of(language, code.replace("¶", "\n")))
        .bind("approve", Binding.answeredByCaller());
  }

  private static Session moved(Session session) {
    return SECOND.session(session.language()).restore(session.save());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      js     | await pay(); const word = await approve({n: 5}); await pay(); word
      js     | async function main() { for (let i = 0; i < 3e6; i++); await pay(); const word = await approve({n: 5}); await pay(); return word } main()
      ts     | await pay(); const word: string = await Promise.race([approve({n: 5}), new Promise(done => setTimeout(done, 864e5).unref())]); await pay(); word
      python | await pay()¶word = await approve(n=5)¶await pay()¶word
      python | pay()¶word = approve({'n': 5})¶pay()¶word
      python | def ask(n=5): return approve(n=n)¶def main():¶ pay(); word = ask(); pay(); return word¶main()
      python | class A:¶ def ask(self): return [approve(n=n) for n in [5]][0]¶pay(); word = A().ask(); pay()¶word
      python | import asyncio¶async def main():¶ await pay(); word = await approve(n=5); await pay(); return word¶asyncio.run(main())
      python | import asyncio¶asked = [approve(n=5)]¶word, _ = await asyncio.gather(*asked, pay())¶await pay()¶word
      python | import asyncio¶pay(); word = await asyncio.wait_for(approve(n=5), 86400); pay()¶word
      """)
  void aCallGoesOnWhereItStoppedAndRepeatsNothing(String language, String code) {
    Session session = FIRST.session(language).open();
    Result suspended = session.run(job(language, code));

    assertThat(suspended.status()).as(suspended.toJson()).isEqualTo(Status.SUSPENDED);
    assertThat(suspended.pending())
        .extracting(Pending::name, Pending::arguments)
        .containsExactly(tuple("approve", Map.of("n", 5)));
    assertThat(payments).hasValue(1);
    Result result =
        moved(session).resume(List.of(suspended.pending().get(0).answer("yes")), this::equipped);
    assertThat(result.valueJson()).as(result.toJson()).isEqualTo("\"yes\"");
    assertThat(payments).hasValue(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    def refund(): return pay()¶if approve(): refund(); [pay() for _ in range(2)]¶pay() == 4
    def find(): return nothing()¶found = find(); approve()¶found is None and isinstance(pay(), int)
    def main():¶ async def go(): return await approve()¶ return asyncio.run(go())¶main()
    async def main():¶ asked: list = [approve(), approve()]¶ return all(await asyncio.gather(*asked))¶asyncio.run(main())
    async def main():¶ for call in [approve(), approve()]: ok = await call¶ return ok¶asyncio.run(main())
    async def main():¶ ok = approve()¶ await pay()¶ return ok¶await main()
    async def late(): await asyncio.sleep(0.01); await pay()¶async def main(): asyncio.create_task(late())¶asyncio.run(main())¶approve() and pay() == 1
    def first(rows): approve(); return next(rows)¶try: first(iter([]))¶except StopIteration: caught = True¶caught
    def down(n): return down(n - 1) if n else approve()¶down(600)
    approve()¶asyncio.new_event_loop().run_until_complete(asyncio.sleep(0, True))
    """)
  void rewritingChangesNothingElseInPython(String code) {
    Session session = FIRST.session("python").open();
    UnaryOperator<Job> bindings =
        job -> equipped(job).bind("nothing", Binding.function(() -> null));
    Result result = session.run(bindings.apply(job("python", "import asyncio¶" + code)));
    assertThat(result.status()).as(result.toJson()).isEqualTo(Status.SUSPENDED);
    while (result.status() == Status.SUSPENDED) {
      result = session.resume(List.of(result.pending().get(0).answer(true)), bindings);
    }

    assertThat(result.toJson()).contains("\"value\":true,\"stdout\":\"\",\"stderr\":\"\"");
  }

  @Test
  void whatASuspendedCallSetsLasts() {
    Session session = FIRST.session("python").open();
    Result suspended =
        session.run(
            job("python", "import decimal¶decimal.setcontext(decimal.Context(prec=2))¶approve()"));
    session.resume(List.of(suspended.pending().get(0).answer(1)));

    assertThat(session.run("str(decimal.Decimal(1) / 3)").value()).isEqualTo("0.33");
  }

  @Test
  void aSeededCallDrawsNewNumbersAfterEachAnswer() {
    Session session = FIRST.session("js").open();
    Result result =
        session.run(
            job(
                    "js",
                    "new Set(await Promise.all([1, 2, 3].map(n => approve(n).then(() => crypto.randomUUID())))).size")
                .seed(1));
    for (Pending call : result.pending()) {
      result = session.resume(List.of(call.answer(1)));
    }

    assertThat(result.value()).isEqualTo(3);
  }

  @Test
  void manyAnswersMayComeInAnyOrderAndEachIsTakenOnce() {
    Session session = FIRST.session("js").open();
    List<Pending> pending =
        session
            .run(
                job(
                    "js",
                    "console.log('asking'); (await Promise.allSettled(Array.from({length: 40}, (_, n) => approve(n)))).map(r => r.value ?? r.reason.name).join('')"))
            .pending();
    Answer last = pending.get(39).refuse("no");

    assertThat(pending.get(7).arguments()).isEqualTo(List.of(7));
    assertThatExceptionOfType(SessionBusyException.class).isThrownBy(() -> session.run("1"));
    assertThatExceptionOfType(NotPendingException.class)
        .isThrownBy(() -> session.resume(List.of(last, last)));
    assertThat(session.resume(List.of(last)).pending()).isEqualTo(pending.subList(0, 39));
    assertThatExceptionOfType(NotPendingException.class)
        .isThrownBy(() -> session.resume(List.of(last)));
    assertThat(
            moved(session)
                .resume(session.pending().stream().map(call -> call.answer("y")).toList())
                .value())
        .isEqualTo("y".repeat(39) + "Refusal");
  }

  @Test
  void aResumedCallThatMeetsALimitIsRolledBackToBeforeItBegan() {
    Session session = FIRST.session("js").open();
    session.run("let n = 1");
    Result suspended =
        session.run(
            job("js", "n = 2; await approve(); for (;;);")
                .limits(Limits.defaults().fuel(5_000_000)));

    assertThat(session.resume(List.of(suspended.pending().get(0).answer(null))).status())
        .isEqualTo(Status.LIMIT_EXCEEDED);
    assertThat(session.run("n").value()).isEqualTo(1);
  }

  @Test
  void aResumedCallHasItsFilesAndTheRestOfItsInput() {
    Session session = FIRST.session("python").open();
    Result suspended =
        session.run(
            job("python", "approve()¶input() + open('a').read()").stdin("in").file("a", "file"));

    assertThat(moved(session).resume(List.of(suspended.pending().get(0).answer(1))).value())
        .isEqualTo("infile");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      js     | approve().ok
      python | list(map(lambda n: approve(n=n), [1]))
      """)
  void aWaitThatCannotBeSuspendedFailsAtOnceWithAdvice(String language, String code) {
    assertThat(
            FIRST.session(language).open().run(job(language, code)).error().orElseThrow().message())
        .contains("must await it");
  }

  @Test
  void argumentsAreCheckedAndAFreshCallIsRefused() {
    Job job =
        Job.javascript("await approve({})")
            .bind("approve", Binding.answeredByCaller("{\"required\": [\"n\"]}"));

    assertThat(FIRST.session("js").open().run(job).error().orElseThrow().name())
        .isEqualTo("TypeError");
    assertThatExceptionOfType(InvalidJobException.class)
        .isThrownBy(() -> FIRST.run(job))
        .withMessageContaining("need a session");
  }
}
