package dev.cloche.bench.runners;

import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Session;

/** Cloche through its public API, with fuel capped and every other limit at its default. */
final class ClocheRunner implements Runner {
  private static final Limits LIMITS = Limits.defaults().fuel(100_000_000_000L);
  private static final String READ_TEXT =
      "const readText = (name) => require('fs').readFileSync(name, 'utf8');";

  private final Sandbox sandbox = Sandbox.create();
  private final boolean isPython;

  ClocheRunner(boolean isPython) {
    this.isPython = isPython;
  }

  @Override
  public void warmUp() {
    sandbox.warmUp();
  }

  @Override
  public String run(Workload workload) {
    Job job =
        workload.readsSales()
            ? job((isPython ? "" : READ_TEXT) + workload.code()).folder(SalesFile.FOLDER, ".")
            : job(workload.code());
    return succeeded(sandbox.run(job)).stdout();
  }

  @Override
  public double bytesEach(int count) throws Exception {
    Job setup = job(isPython ? Weighing.PYTHON : Weighing.JAVASCRIPT);
    return Weighing.onHeap(
        count,
        () -> {
          Session session = sandbox.session(setup.language()).open();
          succeeded(session.run(setup));
          return session;
        });
  }

  @Override
  public void close() {
    sandbox.close();
  }

  private Job job(String code) {
    return (isPython ? Job.python(code) : Job.javascript(code)).limits(LIMITS);
  }

  private static Result succeeded(Result result) {
    if (!result.isOk()) {
      throw new IllegalStateException(result.toJson());
    }
    return result;
  }
}
