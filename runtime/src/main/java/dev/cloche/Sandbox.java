package dev.cloche;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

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
  private final List<Rule> rules;
  private final List<AuditListener> auditListeners;

  private Sandbox(Builder builder) {
    rules = List.copyOf(builder.rules);
    auditListeners = List.copyOf(builder.auditListeners);
    BiConsumer<JobSpec, Report> onFinished = (spec, report) -> audit(new AuditRecord(spec, report));
    engine =
        new Engine(
            new Settings(
                builder.parallelism,
                builder.maxQueuedCalls,
                List.copyOf(builder.interceptors),
                auditListeners.isEmpty() ? null : onFinished));
    try {
      for (Libraries libraries : builder.libraries) {
        engine.addLibraries(
            libraries.language,
            libraries.paths,
            libraries.preloaded,
            job -> new Result(engine.runUnaudited(job.spec)));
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
    return new Result(engine.await(admit(job, true)));
  }

  /**
   * Starts a job without waiting for it. The input is copied before this returns.
   *
   * @throws InvalidJobException if the job cannot run as it is
   * @throws SandboxFullException if too many calls are waiting already
   * @throws IllegalStateException if the sandbox is closed
   */
  public Submission submit(Job job) {
    return new Submission(admit(job, false));
  }

  /**
   * Makes every check that running would, and compiles the program, but runs none of it and leaves
   * no audit record. Files that it imports are not compiled.
   *
   * @return the syntax error, or whatever else ended the check; empty if the program compiles
   * @throws InvalidJobException if the job cannot run as it is, or a rule objects
   */
  public Optional<GuestError> check(Job job) {
    applyRules(job);
    return Optional.ofNullable(engine.check(job.spec).outcome().error());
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

  private Call admit(Job job, boolean isAwaited) {
    try {
      applyRules(job);
      return engine.admit(job.spec, isAwaited);
    } catch (RuntimeException refusal) {
      audit(new AuditRecord(job.spec, refusal));
      throw refusal;
    }
  }

  private void applyRules(Job job) {
    for (Rule rule : rules) {
      Optional<String> objection = rule.objection(job);
      if (objection.isPresent()) {
        throw new InvalidJobException("code", objection.get());
      }
    }
  }

  private void audit(AuditRecord record) {
    for (AuditListener listener : auditListeners) {
      try {
        listener.record(record);
      } catch (RuntimeException | Error e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.ERROR, "Call " + record.id() + " could not be audited", e);
      }
    }
  }

  /** The settings of a {@link Sandbox}. */
  public static final class Builder {
    private int parallelism = Runtime.getRuntime().availableProcessors();
    private int maxQueuedCalls = 50_000;

    private final List<Libraries> libraries = new ArrayList<>();

    private final List<Interceptor> interceptors = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final List<AuditListener> auditListeners = new ArrayList<>();

    private Builder() {}

    /** Wraps every job's host calls, inside any interceptor added before. */
    public Builder intercept(Interceptor interceptor) {
      interceptors.add(requireNonNull(interceptor, "interceptor"));
      return this;
    }

    /** Adds a check that every job must pass. */
    public Builder rule(Rule rule) {
      rules.add(requireNonNull(rule, "rule"));
      return this;
    }

    /** Adds a listener that gets a record of every job, refused ones too. */
    public Builder audit(AuditListener listener) {
      auditListeners.add(requireNonNull(listener, "listener"));
      return this;
    }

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
