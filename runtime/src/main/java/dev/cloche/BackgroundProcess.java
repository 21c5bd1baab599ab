package dev.cloche;

import dev.cloche.internal.container.ContainerRun;
import java.util.Optional;

/** A job that a {@link Workspace} runs until it ends by itself or is stopped. Thread-safe. */
public final class BackgroundProcess {
  private final ContainerRun run;

  BackgroundProcess(ContainerRun run) {
    this.run = run;
  }

  /** Returns its id, which is also its result's. */
  public String id() {
    return run.call().id();
  }

  /** Returns the last 64 KiB of its standard output so far. */
  public String stdout() {
    return run.latestStdout();
  }

  /** Returns the last 64 KiB of its standard error so far. */
  public String stderr() {
    return run.latestStderr();
  }

  /** Returns its result to come. Cancelling that stops the process; a timeout on it does not. */
  public Submission result() {
    return Submission.watching(run.call());
  }

  /** Returns its result, if it has ended. */
  public Optional<Result> ending() {
    return Optional.ofNullable(run.call().report().getNow(null)).map(Result::new);
  }

  /** Kills it and what it has started, unless it has ended, and returns its result. */
  public Result stop() {
    Submission ending = result();
    ending.stop();
    return ending.join();
  }
}
