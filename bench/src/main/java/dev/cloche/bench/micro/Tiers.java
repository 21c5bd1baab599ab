package dev.cloche.bench.micro;

import static java.util.Objects.requireNonNull;

import dev.cloche.Job;
import dev.cloche.Need;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Workspace;
import dev.cloche.bench.runners.Workload;
import dev.cloche.containers.Containers;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One Python program in an isolate, in a new container, and in a workspace that is already open.
 */
@Warmup(iterations = 2, time = 4)
@Measurement(iterations = 4, time = 3)
public class Tiers {
  /** Names the engine, which must have the image {@code cloche-test/dev}. */
  static final @Nullable String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");

  private static final Job JOB = Job.python("print(6 * 7)");

  /** A sandbox that has containers. */
  @State(Scope.Benchmark)
  public static class Engine {
    final Sandbox sandbox = sandboxWith(0);
    final Workspace workspace = sandbox.workspace().open();

    /** Removes the workspace. */
    @TearDown
    public void close() {
      sandbox.close();
    }
  }

  /**
   * A sandbox whose pool has had time to fill, as between the jobs of a server that is not
   * saturated.
   */
  @State(Scope.Benchmark)
  public static class Pool {
    /** How many containers wait. The baseline has none, and the same pauses. */
    @Param({"0", "1"})
    public int warm;

    @SuppressWarnings("NullAway.Init") // JMH sets it up.
    Sandbox sandbox;

    /** Makes the sandbox. */
    @Setup
    public void open() {
      sandbox = sandboxWith(warm);
    }

    /** Lets the last container go, and the next start. */
    @Setup(Level.Invocation)
    public void pause() throws InterruptedException {
      Thread.sleep(1500);
    }

    /** Removes what waits. */
    @TearDown
    public void close() {
      sandbox.close();
    }
  }

  @Benchmark
  @Warmup(iterations = 2, time = 10)
  @Measurement(iterations = 4, time = 10)
  public String pacedContainer(Pool pool) {
    return checked(pool.sandbox.run(JOB.needs(Need.PROCESSES)));
  }

  @Benchmark
  @Warmup(iterations = 5, time = 4)
  public String cloche(Cloche cloche) {
    return checked(cloche.run(JOB));
  }

  @Benchmark
  public String coldContainer(Engine engine) {
    return checked(engine.sandbox.run(JOB.needs(Need.PROCESSES)));
  }

  @Benchmark
  public String warmContainer(Engine engine) {
    return checked(engine.workspace.run(JOB));
  }

  @Benchmark
  public String warmContainerShell(Engine engine) {
    return checked(engine.workspace.run("echo 42"));
  }

  private static Sandbox sandboxWith(int warm) {
    return Sandbox.builder()
        .containers(
            Containers.builder()
                .engine(requireNonNull(ENGINE))
                .image("dev", "cloche-test/dev")
                .warm(warm)
                .build())
        .quotas(Quotas.defaults().maxContainers(2))
        .build();
  }

  private static String checked(Result result) {
    return Workload.checked(result.stdout(), "42\n");
  }
}
