package dev.cloche;

import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.Entrance;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import java.util.function.Function;

/**
 * A {@link Workspace}'s own Python or Node, which keeps its variables from one cell to the next.
 *
 * <pre>{@code
 * Interpreter python = workspace.interpreter("python");
 * python.run("import pandas as pd; sales = pd.read_csv('sales.csv')");
 * List<Display> chart = python.run("sales.plot()").outputs();
 * }</pre>
 *
 * <p>It is thread-safe, and runs one cell at a time. An error keeps what the cell did before it. A
 * cell that meets a limit or is cancelled ends the interpreter, and the next starts a new one.
 */
public final class Interpreter {
  private final Pipeline pipeline;
  private final Entrance entrance;
  private final String language;
  private final Function<String, Launcher> launchers;
  private final Launcher launcher;

  Interpreter(
      Pipeline pipeline, Entrance entrance, String language, Function<String, Launcher> launchers) {
    this.pipeline = pipeline;
    this.entrance = entrance;
    this.language = language;
    this.launchers = launchers;
    launcher = launchers.apply(language);
  }

  /** Runs a cell with every default. */
  public Result run(String code) {
    return run(Job.of(language, code));
  }

  /**
   * Runs a cell, and waits for it. JavaScript and TypeScript share one interpreter.
   *
   * @throws InvalidJobException if it is in another interpreter's language
   */
  public Result run(Job job) {
    return new Result(pipeline.await(start(job, Request.Caller.WAITING)));
  }

  /** As {@link #run(Job)}, without waiting. */
  public Submission submit(Job job) {
    return Submission.owning(start(job, Request.Caller.SUBMITTING));
  }

  /** Forgets all its variables, and ends any cell that it is running. Files stay. */
  public void reset() {
    entrance
        .workspace()
        .act(
            "reset",
            language,
            container ->
                container.processes().resetInterpreter(launcher, entrance.manner().interpreter()));
  }

  private Call start(Job job, Request.Caller caller) {
    if (job.spec.source().isShell()
        || !launchers.apply(job.spec.language()).name().equals(launcher.name())) {
      throw new InvalidJobException("language", "must be the interpreter's, which is " + language);
    }
    return pipeline.start(Request.in(entrance, Program.Mode.RUN, job.spec, caller));
  }
}
