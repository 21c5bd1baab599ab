package dev.cloche.internal.job;

import dev.cloche.spi.call.JobFiles;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a job's program can read.
 *
 * @param value the global {@code input}, as the application gave it
 * @param seed what its randomness and clocks follow, if they are to be reproducible
 */
public record Inputs(
    @Nullable Object value,
    JobFiles files,
    Stdin stdin,
    List<String> args,
    Map<String, String> env,
    @Nullable Long seed) {
  static final Inputs NONE =
      new Inputs(null, JobFiles.NONE, Stdin.EMPTY, List.of(), Map.of(), null);

  public Inputs withValue(@Nullable Object value) {
    return new Inputs(value, files, stdin, args, env, seed);
  }

  public Inputs withFiles(JobFiles files) {
    return new Inputs(value, files, stdin, args, env, seed);
  }

  public Inputs withStdin(Stdin stdin) {
    return new Inputs(value, files, stdin, args, env, seed);
  }

  public Inputs withArgs(List<String> args) {
    return new Inputs(value, files, stdin, args, env, seed);
  }

  public Inputs withEnv(Map<String, String> env) {
    return new Inputs(value, files, stdin, args, env, seed);
  }

  public Inputs withSeed(long seed) {
    return new Inputs(value, files, stdin, args, env, seed);
  }
}
