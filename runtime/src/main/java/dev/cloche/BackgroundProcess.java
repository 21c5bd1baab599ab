package dev.cloche;

import dev.cloche.internal.container.ContainerCall;
import java.util.Optional;

/** A job that a {@link Workspace} runs until it ends by itself or is stopped. Thread-safe. */
public final class BackgroundProcess {
  private final ContainerCall call;

  BackgroundProcess(ContainerCall call) {
    this.call = call;
  }

  /** Returns its id, which is also its result's. */
  public String id() {
    return call.id();
  }

  /** Returns the last 64 KiB of its standard output so far. */
  public String stdout() {
    return call.latestStdout();
  }

  /** Returns the last 64 KiB of its standard error so far. */
  public String stderr() {
    return call.latestStderr();
  }

  /** Returns its result to come. Cancelling that stops the process. */
  public Submission result() {
    return new Submission(call);
  }

  /** Returns its result, if it has ended. */
  public Optional<Result> ending() {
    return Optional.ofNullable(call.report().getNow(null)).map(Result::new);
  }

  /** Kills it and what it has started, unless it has ended, and returns its result. */
  public Result stop() {
    Submission ending = result();
    ending.stop();
    return ending.join();
  }
}
