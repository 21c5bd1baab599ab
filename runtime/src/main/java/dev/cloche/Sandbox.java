package dev.cloche;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Engine;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs {@link Job}s, each in a fresh isolate that has only what the job gave it.
 *
 * <pre>{@code
 * try (Sandbox sandbox = Sandbox.create()) {
 *   int answer = sandbox.run(Job.javascript("input * 2").input(21)).value(Integer.class);
 * }
 * }</pre>
 *
 * <p>A sandbox is thread-safe; make one and share it. It runs the languages whose artifacts are on
 * the class path. A guest's failure is a {@link Result}: exceptions are for the caller's mistakes,
 * and for a full or closed sandbox.
 */
public final class Sandbox implements AutoCloseable {
  private final Engine engine;

  private Sandbox(Builder builder) {
    engine = new Engine(builder.parallelism, builder.maxQueuedCalls);
    try {
      for (Libraries libraries : builder.libraries) {
        engine.addLibraries(libraries.language, libraries.paths, libraries.preloaded, this::run);
      }
    } catch (RuntimeException e) {
      engine.close();
      throw e;
    }
  }

  /** Returns a sandbox with the default settings. */
  public static Sandbox create() {
    return builder().build();
  }

  /** Starts to configure a sandbox. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Runs a job and waits for it. If the calling thread is interrupted, the call ends as {@link
   * Status#CANCELLED} and the thread keeps its interrupt.
   *
   * @throws InvalidJobException if the job cannot run as it is
   * @throws SandboxFullException if too many calls are waiting already
   * @throws IllegalStateException if the sandbox is closed
   */
  public Result run(Job job) {
    return new Result(engine.run(job.spec));
  }

  /**
   * Starts a job without waiting for it. The input is copied before this returns.
   *
   * @throws InvalidJobException if the job cannot run as it is
   * @throws SandboxFullException if too many calls are waiting already
   * @throws IllegalStateException if the sandbox is closed
   */
  public Submission submit(Job job) {
    return new Submission(engine.submit(job.spec));
  }

  /** Returns the names of the languages that this sandbox can run, in alphabetical order. */
  public List<String> languages() {
    return engine.languages();
  }

  /** Cancels every call, and returns once the sandbox's threads have ended. */
  @Override
  public void close() {
    engine.close();
  }

  /** The settings of a {@link Sandbox}. */
  public static final class Builder {
    private int parallelism = Runtime.getRuntime().availableProcessors();
    private int maxQueuedCalls = 50_000;

    private final List<Libraries> libraries = new ArrayList<>();

    private Builder() {}

    /** Gives a language libraries beyond its standard one. There are none by default. */
    public Builder libraries(Libraries libraries) {
      this.libraries.add(requireNonNull(libraries, "libraries"));
      return this;
    }

    /** Sets how many guests compute at once; others take turns. The default is one a processor. */
    public Builder parallelism(int guests) {
      parallelism = atLeastOne(guests, "parallelism");
      return this;
    }

    /** Sets how many of a tenant's calls may wait for their first turn. The default is 50,000. */
    public Builder maxQueuedCalls(int calls) {
      maxQueuedCalls = atLeastOne(calls, "maxQueuedCalls");
      return this;
    }

    /**
     * Returns a new sandbox. Unless it has libraries to prepare, it starts no thread and loads no
     * guest until its first call.
     *
     * @throws IllegalArgumentException if a library cannot be read or preloaded
     */
    public Sandbox build() {
      return new Sandbox(this);
    }

    private static int atLeastOne(int value, String name) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be at least 1, but is " + value);
      }
      return value;
    }
  }
}
