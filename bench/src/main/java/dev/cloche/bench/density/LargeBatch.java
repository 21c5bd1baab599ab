package dev.cloche.bench.density;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.bench.Measures;
import java.time.Duration;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.LongStream;

/** Far more rows through one function than the heap could hold. */
final class LargeBatch {
  private static final int ROWS = 5_000_000;
  private static final String RULE =
      "function rule({ id, cents }) { return { id, flagged: cents > 9000 } }";
  private static final Duration HOUR = Duration.ofHours(1);

  record Order(long id, long cents) {}

  record Verdict(long id, boolean flagged) {}

  private LargeBatch() {}

  static void run(Sandbox sandbox) {
    Job job = Job.javascript(RULE).limits(Limits.defaults().timeout(HOUR).compute(HOUR));
    var heapMebibytes = new StringJoiner(", ");
    long start = System.nanoTime();
    Result result =
        sandbox
            .prepare(job)
            .batch(
                "rule",
                LongStream.range(0, ROWS).mapToObj(id -> new Order(id, id % 10_007)),
                row -> {
                  long id = row.index();
                  Measures.expect(row.value(Verdict.class), new Verdict(id, id % 10_007 > 9000));
                  if ((id + 1) % (ROWS / 5) == 0) {
                    heapMebibytes.add(String.valueOf(Measures.liveHeapBytes() >> 20));
                  }
                });
    Measures.expect(result.status(), Status.OK);
    System.out.printf(
        Locale.ROOT,
        "%,d rows: %,.0f a second; guest memory %.1f MiB; live heap after each fifth: %s MiB%n",
        ROWS,
        ROWS * 1e9 / (System.nanoTime() - start),
        result.usage().memoryBytes() / 1048576.0,
        heapMebibytes);
  }
}
