package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.internal.container.ContainerRun;
import dev.cloche.internal.container.WorkspaceLease;
import java.util.Optional;

/** A job that a {@link Workspace} runs until it ends by itself or is stopped. Thread-safe. */
public final class BackgroundProcess {
  private final WorkspaceLease workspace;
  private final ContainerRun run;

  BackgroundProcess(WorkspaceLease workspace, ContainerRun run) {
    this.workspace = workspace;
    this.run = run;
  }

  /** Returns its id. In the sandbox that started it, that is also its result's. */
  public String id() {
    return run.processId();
  }

  /** Returns the last 64 KiB of its standard output so far. */
  public String stdout() {
    return run.output().stdout();
  }

  /** Returns the last 64 KiB of its standard error so far. */
  public String stderr() {
    return run.output().stderr();
  }

  /** Starts to read its output as it comes, beginning with what is still kept. */
  public Logs logs() {
    return new Logs(run.output().follow());
  }

  /**
   * Adds to its standard input, and waits up to a minute for it to have room.
   *
   * @throws ContainerException unless it is a terminal or {@linkplain Workspace#startInteractive
   *     interactive}, and its input is open
   */
  public void send(byte[] input) {
    workspace.act("input", id(), container -> container.processes().send(id(), input));
  }

  /** As {@link #send(byte[])}, in UTF-8. */
  public void send(String input) {
    send(input.getBytes(UTF_8));
  }

  /** Ends its standard input, unless that has ended. */
  public void closeInput() {
    workspace.act("input", id(), container -> container.processes().closeInput(id()));
  }

  /**
   * Changes the size of its terminal.
   *
   * @throws InvalidJobException unless both are from 1 to 1,000
   * @throws ContainerException unless it is a terminal that is running
   */
  public void resize(int columns, int rows) {
    checkSize(columns, rows);
    workspace.act("resize", id(), container -> container.processes().resize(id(), columns, rows));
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

  static void checkSize(int columns, int rows) {
    if (Math.min(columns, rows) < 1 || Math.max(columns, rows) > 1000) {
      throw new InvalidJobException(
          columns < 1 || columns > 1000 ? "columns" : "rows", "must be from 1 to 1000");
    }
  }
}
