package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Status;
import java.io.IOException;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest extends WithSandbox {
  private static final Limits DEFAULTS = Limits.defaults();

  static Stream<Arguments> runaways() {
    Limits brief = DEFAULTS.timeout(Duration.ofMillis(300));
    return Stream.of(
        Arguments.of("for (;;) {}", brief, Limit.TIMEOUT),
        Arguments.of("let n = 3n ** 100000n; for (;;) n.toString()", brief, Limit.TIMEOUT),
        Arguments.of("await new Promise((done) => setTimeout(done, 1e6))", brief, Limit.TIMEOUT),
        Arguments.of("await new Promise(() => setInterval(() => {}, 1))", brief, Limit.TIMEOUT),
        Arguments.of(
            "for (;;) await null", DEFAULTS.compute(Duration.ofMillis(200)), Limit.COMPUTE),
        Arguments.of("for (;;) {}", DEFAULTS.fuel(200_000), Limit.FUEL),
        Arguments.of(
            "const all = []; for (;;) all.push(new Uint8Array(1e5))",
            DEFAULTS.memoryBytes(16 << 20),
            Limit.MEMORY),
        Arguments.of("new ArrayBuffer(2 ** 30)", DEFAULTS, Limit.MEMORY),
        Arguments.of("for (;;) console.error('x')", DEFAULTS.outputBytes(100), Limit.OUTPUT));
  }

  @ParameterizedTest
  @MethodSource("runaways")
  void noGuestCanCatchALimit(String code, Limits limits, Limit limit) {
    Result result =
        run(
            "try { "
                + code
                + " } catch { console.log('caught') } finally { console.log('finally') }",
            limits);
    assertThat(result.status()).isEqualTo(Status.LIMIT_EXCEEDED);
    assertThat(result.error().orElseThrow().limit()).isEqualTo(limit);
    assertThat(result.stdout()).isEmpty();
    assertThat(result.exitCode()).isEmpty();
    assertThat(run("1 + 1").value()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "JSON.parse('['.repeat(1e6))",
        "eval('('.repeat(1e6))",
        "let a = []; for (let i = 0; i < 2e5; i++) a = [a]; a.flat(Infinity)",
        "const f = () => [1].map(f); f()",
        "let p = {}; for (let i = 0; i < 1e5; i++) p = new Proxy(p, {}); p.x",
        "new RegExp('('.repeat(1e5) + ')'.repeat(1e5))"
      })
  void recursionInsideTheInterpreterIsAnErrorOrAStackLimit(String code) {
    Result result = run(code);
    assertThat(result.status()).isIn(Status.ERROR, Status.LIMIT_EXCEEDED);
    assertThat(result.error().orElseThrow().name()).isNotEqualTo("Trap");
  }

  @Test
  void waitingIsNotComputing() {
    run("await new Promise((done) => setTimeout(done, 1))");
    assertThat(
            run(
                    "await new Promise((done) => setTimeout(done, 1500))",
                    DEFAULTS.compute(Duration.ofSeconds(1)))
                .isOk())
        .isTrue();
  }

  @Test
  void outputPastTheCapIsAnExactPrefixOfBothStreams() {
    Result result =
        run("console.error('err'); for (;;) console.log('abcd')", DEFAULTS.outputBytes(16));
    assertThat(result.stderr()).isEqualTo("err\n");
    assertThat(result.stdout()).isEqualTo("abcd\nabcd\nab");
    assertThat(run("console.log('abc')", DEFAULTS.outputBytes(4)).isOk()).isTrue();
  }

  @Test
  void aLargeValueIsALimit() {
    assertThat(run("'x'.repeat(99)", DEFAULTS.valueBytes(100)).error().orElseThrow().limit())
        .isEqualTo(Limit.VALUE);
    assertThat(run("'x'.repeat(98)", DEFAULTS.valueBytes(100)).isOk()).isTrue();
  }

  @Test
  void theFuelLimitIsExact() {
    Job job = Job.javascript("let n = 0; for (let i = 0; i < 1000; i++) n += i").seed(1);
    long fuel = sandbox.run(job).usage().fuel();
    assertThat(sandbox.run(job.limits(DEFAULTS.fuel(fuel))).isOk()).isTrue();
    assertThat(sandbox.run(job.limits(DEFAULTS.fuel(fuel - 1))).status())
        .isEqualTo(Status.LIMIT_EXCEEDED);
  }

  @Test
  void aStdinThatNeverEndsMeetsTheDeadline() throws IOException {
    try (var source = new PipedOutputStream()) {
      Job job =
          Job.javascript("for await (const piece of process.stdin);")
              .stdin(new PipedInputStream(source));
      assertThat(sandbox.run(job.timeout(Duration.ofMillis(500))).error().orElseThrow().limit())
          .isEqualTo(Limit.TIMEOUT);
    }
  }
}
