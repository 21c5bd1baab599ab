package dev.cloche.bench.micro;

import dev.cloche.Job;
import dev.cloche.bench.runners.Workload;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Runs a megabyte of TypeScript that no cache has seen, as ten programs that do next to nothing.
 */
@State(Scope.Benchmark)
@Warmup(iterations = 5, time = 1)
@Measurement(iterations = 3, time = 1)
public class TypeScriptSource {
  private static final int PROGRAMS = 10;
  private static final int PROGRAM_BYTES = 100_000;

  private static final String PART =
      """
      interface Order# { id: number; lines: Array<{ sku: string; cents: number }>; note?: string }
      function total#<T extends Order#>(order: T, rate: number = 0.2): number {
        // Adds the tax.
        const net: number = order.lines.reduce((sum, line) => sum + line.cents, 0);
        return Math.round(net * (1 + rate)) as number;
      }
      """;

  private int parts;

  @Benchmark
  public void cloche(Cloche cloche) {
    for (int program = 0; program < PROGRAMS; program++) {
      var source = new StringBuilder();
      while (source.length() < PROGRAM_BYTES) {
        source.append(PART.replace("#", String.valueOf(++parts)));
      }
      source.append("total" + parts + "({ id: 1, lines: [{ sku: 'a', cents: 10 }] })");
      Workload.checked(cloche.run(Job.typescript(source.toString())).valueJson(), "12");
    }
  }
}
