package dev.cloche.bench.runners;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/** GraalJS on a stock JDK: a fresh context for each program, on one shared engine. */
final class GraalJs implements Runner {
  private final org.graalvm.polyglot.Engine shared =
      org.graalvm.polyglot.Engine.newBuilder("js")
          .option("engine.WarnInterpreterOnly", "false")
          .build();

  @Override
  public String run(Workload workload) throws IOException {
    var output = new ByteArrayOutputStream();
    try (Context context = Context.newBuilder("js").engine(shared).out(output).build()) {
      if (workload.readsSales()) {
        String sales = Files.readString(SalesFile.PATH);
        context.getBindings("js").putMember("readText", (ProxyExecutable) name -> sales);
      }
      context.eval("js", workload.code());
    }
    return output.toString(UTF_8);
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.onHeap(
        count,
        () -> {
          Context context = Context.newBuilder("js").engine(shared).build();
          context.eval("js", Weighing.JAVASCRIPT);
          return context;
        });
  }

  @Override
  public void close() {
    shared.close();
  }
}
