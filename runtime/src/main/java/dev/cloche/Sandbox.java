package dev.cloche;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.call.Running;
import dev.cloche.internal.call.Settings;
import dev.cloche.internal.container.ContainerTier;
import dev.cloche.internal.container.Lease;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.session.Lifetime;
import dev.cloche.internal.session.Owner;
import dev.cloche.internal.session.ProgramState;
import dev.cloche.internal.session.SessionState;
import dev.cloche.spi.Backend;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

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
 * the class path or module path. A guest's failure is a {@link Result}: exceptions are for the
 * caller's mistakes, and for a full or closed sandbox. A sandbox's threads are daemons, and start
 * as they are needed.
 */
public final class Sandbox implements AutoCloseable {
  /** Enough for code that runs once a call to pass HotSpot's last threshold, twice over. */
  private static final int WARM_UP_ROUNDS = 45;

  private final Engine engine;
  private final Admission admission;
  private final List<AuditListener> auditListeners;

  private Sandbox(Builder builder) {
    auditListeners = List.copyOf(builder.auditListeners);
    BiConsumer<JobSpec, Report> onFinished = (spec, report) -> audit(new AuditRecord(spec, report));
    engine =
        new Engine(
            new Settings(
                builder.parallelism,
                builder.budget,
                builder.quotas,
                builder.backend,
                List.copyOf(builder.interceptors),
                auditListeners.isEmpty() ? null : onFinished));
    admission = new Admission(engine, List.copyOf(builder.rules), this::audit);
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
   * @throws NotGrantedException if it needs a container, and its tenant is granted none
   * @throws SandboxFullException if too many calls are waiting already
   * @throws IllegalStateException if the sandbox is closed
   */
  public Result run(Job job) {
    return admission.await(admit(job, true));
  }

  /**
   * Starts a job without waiting for it. The input is copied before this returns.
   *
   * @throws InvalidJobException if the job cannot run as it is
   * @throws NotGrantedException if it needs a container, and its tenant is granted none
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
    return Optional.ofNullable(engine.check(admission.checked(job.spec)).outcome().error());
  }

  /** Starts to configure a {@link Session} in JavaScript, TypeScript or Python. */
  public Session.Builder session(String language) {
    return new Session.Builder(admission, language);
  }

  /** Finds an open session by its id, if it belongs to this tenant and user. */
  public Optional<Session> findSession(String tenant, @Nullable String user, String id) {
    return engine
        .holdings()
        .find(SessionState.class, new Owner(tenant, user), id)
        .map(state -> new Session(admission, state));
  }

  /**
   * Runs a job's top level once, and keeps the state that it leaves until the program is closed.
   *
   * @throws GuestException unless that call is ok
   * @throws InvalidJobException if the job cannot run as it is, or exits
   * @throws SandboxFullException if there is no room for another program
   */
  public PreparedProgram prepare(Job job) {
    return prepare(job, Lifetime.UNLIMITED);
  }

  /**
   * As {@link #prepare(Job)}, and closes the program once it has had no call for so long.
   *
   * @throws InvalidJobException also if the time is not positive
   */
  public PreparedProgram prepare(Job job, Duration idleTimeout) {
    ProgramState state =
        ProgramState.open(engine, job.spec, new Lifetime(idleTimeout, Lifetime.UNLIMITED));
    try {
      Result loaded = admission.await(admission.admit(job.spec, null, state::load));
      if (!loaded.isOk()) {
        throw new GuestException(loaded);
      }
      if (!state.isLoaded()) {
        throw new InvalidJobException(
            "code", "exits as it loads, so its functions cannot be called");
      }
    } catch (RuntimeException | Error e) {
      state.close();
      throw e;
    }
    return programOf(state);
  }

  /** Finds an open prepared program by its id, if it was prepared for this tenant and user. */
  public Optional<PreparedProgram> findProgram(String tenant, @Nullable String user, String id) {
    return engine
        .holdings()
        .find(ProgramState.class, new Owner(tenant, user), id)
        .map(this::programOf);
  }

  /** Starts to configure a {@link Workspace}. */
  public Workspace.Builder workspace() {
    return new Workspace.Builder(admission);
  }

  /** Finds an open workspace by its id, if it belongs to this tenant and user. */
  public Optional<Workspace> findWorkspace(String tenant, @Nullable String user, String id) {
    return engine
        .holdings()
        .find(Lease.class, new Owner(tenant, user), id)
        .map(lease -> new Workspace(admission, lease));
  }

  /**
   * Returns how much of the memory budget is taken, in bytes. Sandboxes that have no budget of
   * their own share one.
   */
  public long memoryInUse() {
    return engine.budget().usedBytes();
  }

  /** Returns the limits of a tenant's jobs that set none: the defaults, lowered to its ceilings. */
  public Limits defaultLimits(String tenant) {
    return Limits.defaults().within(engine.quotasOf(tenant).ceilings());
  }

  /**
   * Loads each language and runs its sample programs, until HotSpot has compiled most of what real
   * programs need. That takes up to half a minute on two processors, and leaves no audit record.
   * Calls may be made meanwhile. The samples run as the tenant {@code "default"}. If the thread is
   * interrupted, this returns and the thread keeps its interrupt.
   *
   * @throws IllegalStateException if the sandbox is closed
   */
  public void warmUp() {
    new WarmUp(engine).run(WARM_UP_ROUNDS, ChronoUnit.FOREVER.getDuration());
  }

  /**
   * As {@link #warmUp()}, but for about this long. With no time it loads the languages, and makes
   * one call.
   */
  public void warmUp(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the time must not be negative, but is " + time);
    }
    new WarmUp(engine).run(Integer.MAX_VALUE, time);
  }

  /** Returns the names of the languages that this sandbox can run, in alphabetical order. */
  public List<String> languages() {
    return engine.languages();
  }

  /**
   * Cancels every call, closes every session and workspace, and returns once the sandbox's threads
   * have ended. Closing it again does nothing.
   */
  @Override
  public void close() {
    engine.close();
  }

  private Running admit(Job job, boolean isAwaited) {
    return admission.admit(
        job.spec,
        null,
        spec ->
            ContainerTier.takes(spec)
                ? engine.containers().run(spec)
                : engine.admit(spec, isAwaited));
  }

  private PreparedProgram programOf(ProgramState state) {
    return new PreparedProgram(admission, state, new Job(state.template()));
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

  /** The settings of a {@link Sandbox}. Each is checked at once. It is not thread-safe. */
  public static final class Builder {
    private int parallelism = Runtime.getRuntime().availableProcessors();
    private @Nullable Backend backend;
    private HeapBudget budget = HeapBudget.SHARED;
    private Function<String, Quotas> quotas = tenant -> Quotas.defaults();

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
      parallelism = Quotas.atLeast(1, guests, "parallelism");
      return this;
    }

    /**
     * Sets what starts containers. There is none by default. The sandbox closes it, so it serves no
     * other. Only tenants that are {@linkplain Quotas#maxContainers(int) granted} it may use it.
     *
     * @throws IllegalArgumentException if it is not one of Cloche's own
     */
    public Builder containers(ContainerEngine engine) {
      if (!(requireNonNull(engine, "engine") instanceof Backend own)) {
        throw new IllegalArgumentException("the engine must come from Containers.builder()");
      }
      backend = own;
      return this;
    }

    /** Gives every tenant the same quotas. The default is {@link Quotas#defaults}. */
    public Builder quotas(Quotas quotas) {
      requireNonNull(quotas, "quotas");
      return quotas(tenant -> quotas);
    }

    /** Gives each tenant its own quotas. The function is asked on every call, and must be quick. */
    public Builder quotas(Function<String, Quotas> byTenant) {
      quotas = requireNonNull(byTenant, "byTenant");
      return this;
    }

    /**
     * Sets how much heap this sandbox's slots, parked state, files and buffers may take together.
     * By default all the sandboxes of a JVM share half of its heap.
     */
    public Builder memoryBudgetBytes(long bytes) {
      if (bytes < 1 || bytes > Runtime.getRuntime().maxMemory()) {
        throw new IllegalArgumentException(
            "memoryBudgetBytes must be positive and within the heap, but is " + bytes);
      }
      budget = new HeapBudget(bytes);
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
  }
}
