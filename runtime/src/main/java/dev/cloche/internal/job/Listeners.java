package dev.cloche.internal.job;

import org.jspecify.annotations.Nullable;

/** Where a job's output goes as it is written. */
public record Listeners(@Nullable OutputListener stdout, @Nullable OutputListener stderr) {
  public static final Listeners NONE = new Listeners(null, null);

  public Listeners withStdout(OutputListener stdout) {
    return new Listeners(stdout, stderr);
  }

  public Listeners withStderr(OutputListener stderr) {
    return new Listeners(stdout, stderr);
  }
}
