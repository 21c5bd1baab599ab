package dev.cloche.bench;

import dev.cloche.Job;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** A tiny program in a fresh isolate or process, from submission to value. */
@Measurement(iterations = 5, time = 2)
public class FreshPython {
  private static final String EXPRESSION = "json.dumps([x*2 for x in [1,2,3]])";
  private static final String VALUE = "[2, 4, 6]";

  @Benchmark
  @Warmup(iterations = 20, time = 2)
  public String cloche(Cloche cloche) {
    return Workload.checked(
        String.valueOf(cloche.run(Job.python("import json\n" + EXPRESSION)).value()), VALUE);
  }

  @Benchmark
  @Warmup(iterations = 1, time = 2)
  public String python3() throws IOException, InterruptedException {
    return Workload.checked(
        NativePython.outputOfNewProcess("import json\nprint(" + EXPRESSION + ")").strip(), VALUE);
  }
}
