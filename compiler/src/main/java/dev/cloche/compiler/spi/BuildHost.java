package dev.cloche.compiler.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Limits;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.HostCalls;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.language.Tool;
import dev.cloche.spi.wasm.Supervisor;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The world of a trusted guest that is starting up: no limits, and a clock that stands still. */
final class BuildHost implements Host, Supervisor {
  /** Images must be reproducible, and hold no secret: each call gets its own randomness. */
  private final RandomGenerator random = new Random(0);

  private @Nullable SystemState system;

  @Override
  public Limits limits() {
    return Limits.defaults();
  }

  @Override
  public List<String> args() {
    return List.of();
  }

  @Override
  public Map<String, String> env() {
    return Map.of();
  }

  @Override
  public byte[] readStdin(int maxLength) {
    return new byte[0];
  }

  @Override
  public void writeStdout(ByteBuffer bytes) {
    System.out.print(UTF_8.decode(bytes));
  }

  @Override
  public void writeStderr(ByteBuffer bytes) {
    System.err.print(UTF_8.decode(bytes));
  }

  @Override
  public long epochNanos() {
    return 0;
  }

  @Override
  public long elapsedNanos() {
    return 0;
  }

  @Override
  public void fillRandom(ByteBuffer target) {
    byte[] bytes = new byte[target.remaining()];
    random.nextBytes(bytes);
    target.put(bytes);
  }

  @Override
  public String tenant() {
    return "build";
  }

  @Override
  public void sleep(long nanos) {}

  @Override
  public HostCalls calls() {
    return HostCalls.NONE;
  }

  @Override
  public @Nullable String nextRow(@Nullable Outcome last) {
    return null;
  }

  @Override
  public JobFiles files() {
    return JobFiles.NONE;
  }

  @Override
  public SystemState system(Supplier<SystemState> factory) {
    if (system == null) {
      system = factory.get();
    }
    return system;
  }

  @Override
  public void payForBytes(long count) {}

  @Override
  public void checkpoint() {}

  @Override
  public String runTool(Tool tool, String request) {
    throw new UnsupportedOperationException("no tool exists before its image does");
  }

  @Override
  public long refuel(long fuelUsed) {
    return Integer.MAX_VALUE;
  }

  @Override
  public long memoryCapBytes() {
    return 1 << 30;
  }

  @Override
  public void memoryCapExceeded() {
    throw new IllegalStateException("a guest took over 1 GiB to start");
  }

  @Override
  public void reserveHeap(long bytes) {}

  @Override
  public void releaseHeap(long bytes) {}
}
