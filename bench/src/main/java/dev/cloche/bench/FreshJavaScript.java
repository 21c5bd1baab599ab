package dev.cloche.bench;

import dev.cloche.Job;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Warmup;

/** A tiny program in a fresh isolate, from submission to value. */
@Warmup(iterations = 12, time = 2)
@Measurement(iterations = 5, time = 2)
public class FreshJavaScript {
  private static final String CODE = "JSON.stringify([1,2,3].map(x=>x*2))";
  private static final String VALUE = "[2,4,6]";

  @Benchmark
  public String cloche(Cloche cloche) {
    return Workload.checked(String.valueOf(cloche.run(Job.javascript(CODE)).value()), VALUE);
  }

  @Benchmark
  public String graalJs(GraalJs graal) {
    return Workload.checked(graal.valueOf(CODE), VALUE);
  }
}
