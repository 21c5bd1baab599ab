package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Result;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IsolationTest extends WithSandbox {
  private static final String CHANCE =
      """
      import { randomBytes } from "node:crypto";
      const start = Date.now();
      while (Date.now() < start + 2);
      await new Promise((done) => setTimeout(done, 5));
      const junk = Array.from({ length: 20000 * Math.random() }, (_, i) => ({ i }));
      [Math.random(), crypto.randomUUID(), randomBytes(4), Date.now(), performance.now(), junk.length]
      """;

  @Test
  void nothingOfOneCallReachesTheNext() {
    String probe = "[typeof leak, [].map.name, process.env, input, process.argv.length]";
    Object clean = run(probe).value();
    for (String ending :
        List.of("", "throw 1", "process.exit(1)", "for (;;) leak.push(new Uint8Array(1e6))")) {
      String code =
          "globalThis.leak = [process.env, process.argv]; Array.prototype.map = () => 0;" + ending;
      sandbox.run(
          Job.javascript(code).env("SECRET", "canary").args(List.of("canary")).input("canary"));
      assertThat(run(probe).value()).isEqualTo(clean);
    }
  }

  @Test
  void callsShareNoRandomness() {
    List<?> first = (List<?>) run(CHANCE).value();
    List<?> second = (List<?>) run(CHANCE).value();
    IntStream.range(0, 3).forEach(i -> assertThat(first.get(i)).isNotEqualTo(second.get(i)));
  }

  @ParameterizedTest
  @ValueSource(longs = {0, 1, -7})
  void aSeededJobGivesTheSameValueForTheSameFuel(long seed) {
    Job job = Job.javascript(CHANCE).seed(seed).tenant("first use of seed " + seed);
    Result first = sandbox.run(job);
    run("new Uint8Array(5e7).fill(1).length");
    Result second = sandbox.run(job);
    assertThat(second.valueJson()).isEqualTo(first.valueJson());
    assertThat(second.usage().fuel()).isEqualTo(first.usage().fuel());
    assertThat(second.usage().memoryBytes()).isEqualTo(first.usage().memoryBytes());
    assertThat(sandbox.run(job.seed(seed + 100)).valueJson()).isNotEqualTo(first.valueJson());
  }
}
