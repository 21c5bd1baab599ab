package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a model plausibly writes works, and an error tells it how to mend the rest. */
class ForgivingTest {
  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  public record Query(String city, int limit) {}

  private static Result run(String language, String code) {
    return SANDBOX.run(
        Job.of(language, code.replace("¶", "\n"))
            .input(Map.of("price", new BigDecimal("1.10")))
            .bind("find", Binding.function(Query.class, query -> query))
            .bind("price", Binding.function(() -> new BigDecimal("2.50"))));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      python | find(city='Oslo', limit=2)['city']
      python | (await find(city='Oslo', limit=2))['city']
      python | async def main(): return find(city='Oslo', limit=2)['city']¶await main()
      python | def plain(): return find(city='Oslo', limit=2)¶async def main(): return plain()['city']¶await main()
      python | import asyncio¶(await asyncio.gather(find(city='Oslo', limit=2)))[0]['city']
      js     | find({city: 'Oslo', limit: 2}).city
      js     | const {city} = find({city: 'Oslo', limit: 2}); await price(); city
      """)
  void aBindingMayBeCalledInAnyUsualWay(String language, String code) {
    Result result = run(language, code);

    assertThat(result.valueJson()).as(result.toJson()).isEqualTo("\"Oslo\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
    def act(): return count()¶async def main(): act(); [count() for _ in range(2)]; return await count() == 4
    def find(): return nothing()¶async def main(): found = find(); return found is None
    async def find(): return nothing()¶async def main(): return (await find()) is None
    async def main():¶ found = nothing(); await asyncio.gather(count())¶ return found is None and isinstance(count(), int)
    async def main(): return [nothing()] == [nothing()]
    def call(n): return count()¶async def main():¶ calls = []; calls.extend(map(call, [1, 2]))¶ return sorted(await asyncio.gather(*calls)) == [1, 2]
    """)
  void aPlainCallInAnEventLoopIsMadeAndGivesItsRealAnswer(String code) {
    Job job =
        Job.python(("import asyncio¶" + code + "¶asyncio.run(main())").replace("¶", "\n"))
            .bind("count", Binding.function(new AtomicInteger()::incrementAndGet))
            .bind("nothing", Binding.function(() -> null));

    assertThat(SANDBOX.run(job).toJson()).contains("\"value\":true");
  }

  @Test
  void pythonCanAskForFloats() {
    String types = "[type(n).__name__ for n in (inputs['price'], price())]";

    assertThat(run("python", "import cloche; cloche.use_floats()¶" + types).value())
        .isEqualTo(List.of("float", "float"));
    assertThat(run("python", types).value()).isEqualTo(List.of("Decimal", "Decimal"));
  }

  @Test
  void aSessionRunsAnAnonymousFunctionAndKeepsANamedOne() {
    try (Session session = SANDBOX.session("javascript").open()) {
      assertThat(session.run("async () => { return 6 * await 7 }").value()).isEqualTo(42);
      assertThat(session.run("function later() { console.log('ran') }").stdout()).isEmpty();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      python | find(town='Oslo', limit=2)                | city
      python | find(city='Oslo', limit=2)['name']        | 'name'
      python | row = find(city='Oslo', limit=2)¶row['n'] | the keys 'city', 'limit'
      python | find(city='Oslo', limit=2).city           | Write ['city']
      python | def f(n): return f(n + 1)¶f(0)            | maximum recursion depth
      js     | const rows = {}; rows.map(String)         | rows.map is not a function
      js     | await find({town: 'Oslo', limit: 2})      | city
      """)
  void anErrorSaysHowToMendTheProgram(String language, String code, String advice) {
    assertThat(run(language, code).error().orElseThrow().message()).contains(advice);
  }

  @Test
  void aStackShowsTheColumn() {
    assertThat(run("js", "const a = 1;¶const b = a + null.c;").error().orElseThrow().stack())
        .containsPattern("main.js:2:\\d+");
  }

  @Test
  void runawayRecursionEndsBeforeTheFuelDoes() {
    Job job =
        Job.python("import sys\nsys.setrecursionlimit(10**5)\ndef f(n): return f(n + 1)\nf(0)");

    Result result = SANDBOX.run(job.limits(Limits.defaults().fuel(1_000_000_000)));

    assertThat(result.error().orElseThrow().name()).isEqualTo("RecursionError");
  }
}
