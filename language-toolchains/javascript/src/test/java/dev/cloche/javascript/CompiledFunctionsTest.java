package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.spi.support.Resources;
import java.time.Duration;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Compiled functions do what the interpreter does, and keep its promises. */
class CompiledFunctionsTest {
  private static final String POLICY = "cloche.javascript.compile";

  @AutoClose private static final Sandbox INTERPRETING = sandbox("none");
  @AutoClose private static final Sandbox COMPILING = sandbox("all");

  private static Sandbox sandbox(String policy) {
    System.setProperty(POLICY, policy);
    try {
      return Sandbox.create();
    } finally {
      System.clearProperty(POLICY);
    }
  }

  private static Result compiled(String code) {
    return COMPILING.run(Job.javascript(code));
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("cloche.seeds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aGeneratedProgramDoesTheSameEitherWay(int seed) {
    Job job = Job.javascript(Resources.text(getClass(), "/hot/generated.js")).input(seed);
    Result expected = INTERPRETING.run(job);
    Result actual = COMPILING.run(job);

    assertThat(expected.error()).isEmpty();
    assertThat(actual.error()).isEmpty();
    assertThat(actual.stdout().lines())
        .containsExactlyElementsOf(expected.stdout().lines().toList());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "function f(o) {\n return o.a\n .b }\nfunction g() {\n f({ a: {} })\n f({}) }\ng()",
        "class A { get x() {\n throw new Error('no') } }\nconst f = (a) =>\n a.x\nnew A().y\nf(new A())",
        "function f() { for (const x of [1, 2]) {\n if (x > 1)\n early } let early }\n[0].map(f)",
        "class A { constructor() {\n null.x } }\nconst f = () =>\n new A()\nf()"
      })
  void anErrorHasTheSameLineAndStack(String code) {
    assertThat(compiled(code).error())
        .isPresent()
        .isEqualTo(INTERPRETING.run(Job.javascript(code)).error());
  }

  @Test
  void aBindingsErrorHasTheFramesOfItsCallThoughTheyHaveReturned() {
    Job job =
        Job.javascript(
                """
                const ask = (n) => [n].map((text) =>
                  next(text))[0];
                const answer = ask("one");
                await answer""")
            .bind("next", Binding.function(Integer.class, n -> n + 1));

    for (Sandbox sandbox : List.of(INTERPRETING, COMPILING)) {
      GuestError error = sandbox.run(job).error().orElseThrow();
      assertThat(error.name()).isEqualTo("TypeError");
      assertThat(error.stack()).containsSubsequence("main.js:2", "at ask (main.js:1", "main.js:3");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"for (;;);", "const f = (n) => n && f(n - 1) + f(n - 1); f(99)"})
  void aRunawayMeetsItsLimits(String code) {
    Job job = Job.javascript(code);

    assertThat(
            COMPILING
                .run(job.limits(Limits.defaults().fuel(3_000_000)))
                .error()
                .orElseThrow()
                .limit())
        .isEqualTo(Limit.FUEL);
    assertThat(COMPILING.run(job.timeout(Duration.ofMillis(300))).error().orElseThrow().limit())
        .isEqualTo(Limit.TIMEOUT);
  }

  @Test
  void anArrayIsNeverTakenForItsIterator() {
    String code =
        "let n = 0; const f = (a) => { try { for (const x of a) { a.return = () => n++; throw 0 } } catch {} }; f([1]); f([1]); n";

    assertThat(compiled(code).value()).isEqualTo(0);
  }

  @Test
  void aLargeValueWithACycleIsATypeError() {
    String code =
        "const o = { s: 'x'.repeat(2e6) }; o.self = o; try { JSON.stringify(o) } catch (e) { e.name }";

    assertThat(compiled(code).value()).isEqualTo("TypeError");
  }

  @Test
  void allocatingMeetsTheMemoryCap() {
    Job job =
        Job.javascript("for (let list = null; ; ) list = { list }")
            .limits(Limits.defaults().memoryBytes(20 << 20));

    assertThat(COMPILING.run(job).error().orElseThrow().limit()).isEqualTo(Limit.MEMORY);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 40, 150})
  void endlessRecursionIsARangeError(int statements) {
    String filler = "if (n < 0) o.a[n] = o.b(n + 1);".repeat(statements);
    String code =
        "let depth; function f(n, o) { depth = n; %s f(n + 1, o) } try { f(0) } catch (e) { `${e.name} ${depth > 10000}` }";

    assertThat(compiled(code.formatted(filler)).value()).isEqualTo("RangeError true");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "big().length + big()[0]",
        "({ a: big() }).a.length",
        "try { [big(), big() + fail()] } catch {}",
        "try { Math.max(big(), { valueOf: fail }) } catch {}",
        "(() => { for (const x of [big(), big()]) return x })()",
        "((a, b) => { a = big(); try { return b } finally { b = a } })(big(), big())",
        "new (class { x = big(); m() { try { fail() } catch { return this } } })().m()",
        "kept = i % 2 ? big() : kept && { a: big() }"
      })
  void nothingLeaks(String statement) {
    String code =
        "const big = () => new Uint8Array(100_000), fail = () => { throw big() }; let kept;"
            + "for (let i = 0; i < 600; i++) { %s }".formatted(statement);

    assertThat(
            COMPILING
                .run(Job.javascript(code).limits(Limits.defaults().memoryBytes(32 << 20)))
                .error())
        .isEmpty();
  }

  @Test
  void aSessionGoesOnThroughForksAndRollBacks() {
    try (Session session = COMPILING.session("javascript").open()) {
      session
          .run("const box = { n: 0 }; function add(k) { while (k--) box.n++; return box.n } add(5)")
          .value();
      try (Session fork = session.fork()) {
        assertThat(fork.run("add(10)").value()).isEqualTo(15);
      }
      assertThat(session.run(Job.javascript("add(-1)").timeout(Duration.ofMillis(200))).isOk())
          .isFalse();
      assertThat(
              session
                  .run(
                      "for (let i = 0; i < 3; i++) { add(1); await new Promise((go) => setTimeout(go, 5)) } add(0)")
                  .value())
          .isEqualTo(8);
    }
  }

  @Test
  void onlyASeededJobBurnsTheSameFuelWhateverIsCached() {
    Job job =
        Job.javascript(
            "const f = (n) => n & 3; let sum = 0; for (let i = 0; i < 4e5; i++) sum += f(i); sum");
    try (Sandbox sandbox = Sandbox.create()) {
      ToLongFunction<Job> fuel = each -> sandbox.run(each).usage().fuel();
      long seeded = fuel.applyAsLong(job.seed(1));
      long otherTenants = fuel.applyAsLong(job.tenant("other"));

      assertThat(fuel.applyAsLong(job.seed(1))).isEqualTo(seeded);
      assertThat(seeded).isLessThan(INTERPRETING.run(job).usage().fuel() / 2);
      assertThat(fuel.applyAsLong(job)).isLessThan(seeded / 2).isLessThan(otherTenants / 2);
    }
  }
}
