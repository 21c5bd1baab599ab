package dev.cloche.bench.micro;

import dev.cloche.Job;
import dev.cloche.PreparedProgram;
import dev.cloche.bench.Measures;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * A rule runs on rows that have dates, and its answers become Java's maps. The score is for a row.
 */
@State(Scope.Benchmark)
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 4, time = 2)
@OperationsPerInvocation(DatedRows.ROWS)
public class DatedRows {
  static final int ROWS = 50_000;

  private static final String RULE =
      """
      function rule(order) {
        const due = new Date(order.placed);
        due.setUTCDate(due.getUTCDate() + (order.cents > 5000 ? 60 : 30));
        return { id: order.id, due: due.toISOString(), gross: Math.round(order.cents * 1.2) };
      }""";

  private final List<Map<String, Object>> orders =
      IntStream.range(0, ROWS)
          .mapToObj(
              id ->
                  Map.<String, Object>of(
                      "id",
                      id,
                      "cents",
                      id * 37 % 10_000,
                      "placed",
                      LocalDate.ofEpochDay(20_000 + id % 900).toString()))
          .toList();

  @Benchmark
  public List<Object> cloche(Cloche cloche) {
    List<Object> answers = new ArrayList<>();
    try (PreparedProgram program = cloche.sandbox.prepare(Job.javascript(RULE))) {
      program.batch("rule", orders.stream(), row -> answers.add(row.value()));
    }
    return checked(answers);
  }

  @Benchmark
  public List<Object> graalJs(Graal graal) {
    List<Object> answers = new ArrayList<>();
    for (Map<String, Object> order : orders) {
      Map<?, ?> answer = graal.rule.execute(ProxyObject.fromMap(order)).as(Map.class);
      answers.add(new HashMap<>(answer));
    }
    return checked(answers);
  }

  private static List<Object> checked(List<Object> answers) {
    Measures.expect(answers.size(), ROWS);
    Measures.expect(
        answers.get(1), Map.of("id", 1, "due", "2024-11-04T00:00:00.000Z", "gross", 44));
    return answers;
  }

  /** One context, in which the rule is loaded. */
  @State(Scope.Benchmark)
  public static class Graal {
    private final Context context =
        Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();
    private final Value rule = context.eval("js", "(" + RULE + ")");

    @TearDown
    public void close() {
      context.close();
    }
  }
}
