package dev.cloche.spi;

import dev.cloche.Limits;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** All that one call may reach. Any method may end the call with a {@link Halt}. */
public interface Host {
  /** The call's limits. */
  Limits limits();

  /** The arguments that follow the program's name. */
  List<String> args();

  /** The environment variables. */
  Map<String, String> env();

  /** Reads some of standard input, waiting if need be. Returns no bytes at its end. */
  byte[] readStdin(int maxLength);

  /** Appends to standard output. */
  void writeStdout(ByteBuffer bytes);

  /** Appends to standard error. */
  void writeStderr(ByteBuffer bytes);

  /** The time of day, in nanoseconds since 1970. */
  long epochNanos();

  /** The nanoseconds since the call began. */
  long elapsedNanos();

  /** A source fit for secrets, unless the job is seeded. */
  RandomGenerator random();

  /**
   * Runs a tool, or recalls its answer to the same request from the same tenant. That takes the
   * call's time but none of its fuel, which would otherwise depend on the cache.
   */
  String runTool(Tool tool, String request);
}
