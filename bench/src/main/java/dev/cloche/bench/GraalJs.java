package dev.cloche.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.Source;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** GraalJS on a stock JDK: a fresh context for each program, on one shared engine. */
@State(Scope.Benchmark)
public class GraalJs {
  private final Engine engine =
      Engine.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build();

  String valueOf(String code) {
    try (Context context = Context.newBuilder("js").engine(engine).build()) {
      return context.eval(Source.create("js", code)).asString();
    }
  }

  String outputOf(String code) {
    var output = new ByteArrayOutputStream();
    try (Context context = Context.newBuilder("js").engine(engine).out(output).build()) {
      context.eval(Source.create("js", code));
    }
    return output.toString(UTF_8);
  }

  /** Closes the engine. */
  @TearDown
  public void close() {
    engine.close();
  }
}
