package dev.cloche;

import dev.cloche.internal.call.Output;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * One reader's place in the output of a {@link BackgroundProcess}. It is not thread-safe.
 *
 * <pre>{@code
 * Logs logs = process.logs();
 * while (logs.next(Duration.ofSeconds(5), System.out::print, System.err::print)) {}
 * }</pre>
 *
 * <p>A reader never holds the process up. One that falls more than 64 KiB behind may miss output.
 */
public final class Logs {
  private final Output.Follower follower;

  Logs(Output.Follower follower) {
    this.follower = follower;
  }

  /**
   * Hands on the output that is new. If there is none, it first waits up to {@code patience}.
   *
   * @return false if the process has ended, so that there will be no more
   */
  public boolean next(Duration patience, Consumer<String> stdout, Consumer<String> stderr)
      throws InterruptedException {
    return follower.take(patience, stdout, stderr);
  }
}
