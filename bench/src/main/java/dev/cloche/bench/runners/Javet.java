package dev.cloche.bench.runners;

import com.caoccao.javet.exceptions.JavetException;
import com.caoccao.javet.interop.V8Host;
import com.caoccao.javet.interop.V8Runtime;
import java.io.IOException;
import java.nio.file.Files;

/** V8 through JNI, with a new isolate for each program. */
final class Javet implements Runner {
  @Override
  public String run(Workload workload) throws IOException {
    try (V8Runtime isolate = V8Host.getV8Instance().createV8Runtime()) {
      if (workload.readsSales()) {
        isolate.getGlobalObject().set("sales", Files.readString(SalesFile.PATH));
        isolate.getExecutor("const readText = () => sales").executeVoid();
      }
      return isolate.getExecutor(workload.returningOutput()).executeString();
    } catch (JavetException e) {
      throw new IOException(e);
    }
  }

  /** This build of V8 has no Unicode tables, which the library's patterns need. */
  @Override
  public boolean canRun(Workload workload) {
    return !workload.name().equals("library");
  }

  @Override
  public double bytesEach(int count) throws Exception {
    return Weighing.by(
        () -> Weighing.bytesIn("/proc/self/status", "RssAnon"),
        count,
        () -> {
          V8Runtime isolate = V8Host.getV8Instance().createV8Runtime();
          isolate.getExecutor(Weighing.JAVASCRIPT).executeVoid();
          return isolate;
        });
  }
}
