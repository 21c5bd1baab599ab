package dev.cloche;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.Languages;
import dev.cloche.internal.call.Request;
import dev.cloche.internal.container.ContainerTier;
import dev.cloche.internal.container.Leases;
import dev.cloche.internal.container.NoBackend;
import dev.cloche.internal.isolate.IsolateTier;
import dev.cloche.internal.isolate.SlotPool;
import dev.cloche.internal.isolate.ThreadQuota;
import dev.cloche.internal.job.Application;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.pipeline.Admit;
import dev.cloche.internal.pipeline.Audit;
import dev.cloche.internal.pipeline.Check;
import dev.cloche.internal.pipeline.FallBack;
import dev.cloche.internal.pipeline.Pipeline;
import dev.cloche.internal.pipeline.Publish;
import dev.cloche.internal.pipeline.Route;
import dev.cloche.internal.pipeline.Watch;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Registry;
import dev.cloche.internal.schedule.Scheduler;
import dev.cloche.internal.session.Kept;
import dev.cloche.internal.session.Sessions;
import dev.cloche.internal.session.Vault;
import dev.cloche.internal.startup.LibraryCache;
import dev.cloche.internal.startup.LibraryInstaller;
import dev.cloche.internal.startup.WarmUp;
import dev.cloche.internal.storage.Archive;
import dev.cloche.internal.storage.Builds;
import dev.cloche.internal.storage.Envelopes;
import dev.cloche.internal.storage.SavedBytes;
import dev.cloche.internal.storage.Seal;
import dev.cloche.internal.storage.Shelf;
import dev.cloche.internal.storage.StateCodec;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.store.Store;
import dev.cloche.spi.support.ThreadMaker;
import java.nio.file.Path;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

  private final Pipeline pipeline;
  private final Sessions sessions;
  private final Leases leases;
  private final Languages languages;
  private final HeapBudget budget;
  private final Function<String, Quotas> quotas;
  private final Runnable shutdown;
  private final Mapping mapping;

  private Sandbox(
      Builder settings,
      Pipeline pipeline,
      Sessions sessions,
      Leases leases,
      Languages languages,
      Runnable shutdown) {
    this.pipeline = pipeline;
    this.sessions = sessions;
    this.leases = leases;
    this.languages = languages;
    this.shutdown = shutdown;
    budget = settings.budget;
    quotas = settings.quotas;
    mapping = settings.mapping;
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
   * @throws UnavailableException if an audit listener cannot keep records
   * @throws IllegalStateException if the sandbox is closed
   */
  public Result run(Job job) {
    return new Result(pipeline.run(Request.fresh(job.spec, Request.Caller.WAITING)));
  }

  /**
   * Starts a job without waiting for it. The input is copied before this returns.
   *
   * @throws InvalidJobException if the job cannot run as it is
   * @throws NotGrantedException if it needs a container, and its tenant is granted none
   * @throws SandboxFullException if too many calls are waiting already
   * @throws UnavailableException if an audit listener cannot keep records
   * @throws IllegalStateException if the sandbox is closed
   */
  public Submission submit(Job job) {
    return Submission.owning(pipeline.start(Request.fresh(job.spec, Request.Caller.SUBMITTING)));
  }

  /**
   * Makes every check that running would, and compiles the program, but runs none of it and leaves
   * no audit record. Files that it imports are not compiled.
   *
   * @return the syntax error, or whatever else ended the check; empty if the program compiles
   * @throws InvalidJobException if the job cannot run as it is, or a rule objects
   */
  public Optional<GuestError> check(Job job) {
    return Optional.ofNullable(pipeline.run(Request.check(job.spec)).outcome().error());
  }

  /** Starts to configure a {@link Session} in JavaScript, TypeScript or Python. */
  public Session.Builder session(String language) {
    return new Session.Builder(pipeline, sessions, language);
  }

  /** Finds an open session by its id, if it belongs to this tenant and user. */
  public Optional<Session> findSession(String tenant, @Nullable String user, String id) {
    return sessions
        .findSession(new Owner(tenant, user), id)
        .map(state -> new Session(pipeline, sessions, state));
  }

  /**
   * Runs a job's top level once, and keeps the state that it leaves until the program is closed.
   *
   * @throws GuestException unless that call is ok
   * @throws InvalidJobException if the job cannot run as it is, or exits
   * @throws SandboxFullException if there is no room for another program
   */
  public PreparedProgram prepare(Job job) {
    return program(job).prepare();
  }

  /**
   * As {@link #prepare(Job)}, and closes the program once it has had no call for so long.
   *
   * @throws InvalidJobException also if the time is not positive
   */
  public PreparedProgram prepare(Job job, Duration idleTimeout) {
    return program(job).idleTimeout(idleTimeout).prepare();
  }

  /** Starts to configure a {@link PreparedProgram}, such as a durable one. */
  public PreparedProgram.Builder program(Job job) {
    return new PreparedProgram.Builder(pipeline, sessions, job);
  }

  /** Finds an open prepared program by its id, if it was prepared for this tenant and user. */
  public Optional<PreparedProgram> findProgram(String tenant, @Nullable String user, String id) {
    return sessions
        .findProgram(new Owner(tenant, user), id)
        .flatMap(
            program ->
                sessions
                    .templateOf(program)
                    .map(job -> new PreparedProgram(pipeline, program, new Job(job))));
  }

  /**
   * Closes a prepared program without opening its state, which may be damaged. Returns whether
   * there was one.
   */
  @CanIgnoreReturnValue
  public boolean closeProgram(String tenant, @Nullable String user, String id) {
    Optional<Kept> program = sessions.findProgram(new Owner(tenant, user), id);
    program.ifPresent(Kept::close);
    return program.isPresent();
  }

  /**
   * Lists the open sessions of a tenant and user, durable or not, in the order of their ids.
   *
   * @param after the last id of the page before, or empty text for the first page
   * @param limit from 1 to 1,000
   */
  public List<Summary> listSessions(String tenant, @Nullable String user, String after, int limit) {
    return sessions.listSessions(new Page(new Owner(tenant, user), after, limit));
  }

  /** As {@link #listSessions}, for prepared programs. */
  public List<Summary> listPrograms(String tenant, @Nullable String user, String after, int limit) {
    return sessions.listPrograms(new Page(new Owner(tenant, user), after, limit));
  }

  /** As {@link #listSessions}, for workspaces. */
  public List<Summary> listWorkspaces(
      String tenant, @Nullable String user, String after, int limit) {
    return leases.listWorkspaces(new Page(new Owner(tenant, user), after, limit));
  }

  /** Starts to configure a {@link Workspace}. */
  public Workspace.Builder workspace() {
    return new Workspace.Builder(pipeline, leases);
  }

  /** Finds an open workspace by its id, if it belongs to this tenant and user. */
  public Optional<Workspace> findWorkspace(String tenant, @Nullable String user, String id) {
    return leases
        .findWorkspace(new Owner(tenant, user), id)
        .map(lease -> new Workspace(pipeline, leases, lease, ""));
  }

  /**
   * Returns how much of the memory budget is taken, in bytes. Sandboxes that have no budget of
   * their own share one.
   */
  public long memoryInUse() {
    return budget.usedBytes();
  }

  /** Returns how much of the memory budget one tenant holds, in bytes. */
  public long memoryInUse(String tenant) {
    return budget.usedBytes(tenant);
  }

  /**
   * Counts memory that the application holds for a tenant against that tenant's share, such as a
   * result on its way to a slow client. This never fails; the tenant's further calls have less
   * room.
   */
  public MemoryHold holdMemory(String tenant, long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("bytes must not be negative, but is " + bytes);
    }
    Account account = budget.open(tenant);
    account.settle(bytes);
    return account::close;
  }

  /**
   * As {@link Job#declarations}, with the properties that this sandbox's mapper gives, and a
   * comment that lists the libraries of the job's tenant.
   */
  public Declarations declarations(Job job) {
    Declarations bindings = job.spec.grants().bindings().declarations(mapping);
    return new Declarations(
        libraryComment("//", job, "javascript") + bindings.typescript(),
        libraryComment("#", job, "python") + bindings.python());
  }

  /**
   * Returns the libraries that a tenant's programs in a language can import, as in "numpy 2.4.6".
   */
  public List<String> libraries(String tenant, String language) {
    return languages.librariesOf(tenant, language);
  }

  /** Returns the limits of a tenant's jobs that set none: the defaults, lowered to its ceilings. */
  public Limits defaultLimits(String tenant) {
    return Limits.defaults().within(quotas.apply(tenant).ceilings());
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
    new WarmUp(languages, pipeline).run(WARM_UP_ROUNDS, ChronoUnit.FOREVER.getDuration());
  }

  /**
   * As {@link #warmUp()}, but for about this long. With no time it loads the languages, and makes
   * one call.
   */
  public void warmUp(Duration time) {
    if (time.isNegative()) {
      throw new IllegalArgumentException("the time must not be negative, but is " + time);
    }
    new WarmUp(languages, pipeline).run(Integer.MAX_VALUE, time);
  }

  /** Returns the names of the languages that this sandbox can run, in alphabetical order. */
  public List<String> languages() {
    return languages.names();
  }

  /**
   * Cancels every call, closes every workspace and every session that is not durable, and returns
   * once the sandbox's threads have ended. Closing it again does nothing.
   */
  @Override
  public void close() {
    shutdown.run();
  }

  private String libraryComment(String mark, Job job, String language) {
    List<String> all = libraries(job.spec.tenant(), language);
    return all.isEmpty()
        ? ""
        : mark + " Libraries that can be imported: " + String.join(", ", all) + "\n";
  }

  /** The settings of a {@link Sandbox}. Each is checked at once. It is not thread-safe. */
  public static final class Builder {
    private int parallelism = Runtime.getRuntime().availableProcessors();
    private Backend backend = new NoBackend();
    private Function<String, Optional<Binding>> sharedFetch = tenant -> Optional.empty();
    private HeapBudget budget = HeapBudget.SHARED;
    private Function<String, Quotas> quotas = tenant -> Quotas.defaults();

    private final List<LibraryInstaller.Order> libraries = new ArrayList<>();
    private @Nullable Path libraryCache;
    private @Nullable Store store;
    private List<Seal> seals = List.of(Seal.UNENCRYPTED);

    private final List<Interceptor> interceptors = new ArrayList<>();
    private final List<Function<JobSpec, Optional<String>>> rules = new ArrayList<>();
    private Mapping mapping = Mapping.DEFAULT;
    private final List<Function<JobSpec, Watch>> observers = new ArrayList<>();
    private final List<Audit.Listener> auditListeners = new ArrayList<>();

    private Builder() {}

    /** Wraps every job's host calls, inside any interceptor added before. */
    public Builder intercept(Interceptor interceptor) {
      interceptors.add(requireNonNull(interceptor, "interceptor"));
      return this;
    }

    /** Has every call followed, inside any observer added before. */
    public Builder observe(CallObserver observer) {
      observers.add(Observations.by(requireNonNull(observer, "observer")));
      return this;
    }

    /** Adds a check that every job must pass. */
    public Builder rule(Rule rule) {
      requireNonNull(rule, "rule");
      rules.add(spec -> rule.objection(new Job(spec)));
      return this;
    }

    /** Adds a listener that gets a record of every job, refused ones too. */
    public Builder audit(AuditListener listener) {
      requireNonNull(listener, "listener");
      auditListeners.add(
          new Audit.Listener(
              entry -> listener.started(new AuditRecord(entry)),
              entry -> listener.record(new AuditRecord(entry)),
              listener::obstacle));
      return this;
    }

    /**
     * Has a copy of the application's own {@code ObjectMapper}, of Jackson 2 or 3, convert inputs,
     * handlers' arguments and answers, and results. The default is one of Jackson 2. A type with an
     * annotation that only the other version reads is refused.
     *
     * @throws IllegalArgumentException if it is anything else
     */
    public Builder mapper(Object objectMapper) {
      mapping = Mapping.with(requireNonNull(objectMapper, "objectMapper"));
      return this;
    }

    /** Gives a language libraries beyond its standard one. There are none by default. */
    public Builder libraries(Libraries libraries) {
      this.libraries.add(libraries.orderFor(null));
      return this;
    }

    /** Gives one tenant libraries, beside those that all have. */
    public Builder libraries(String tenant, Libraries libraries) {
      this.libraries.add(libraries.orderFor(requireNonNull(tenant, "tenant")));
      return this;
    }

    /**
     * Sets the folder in which prepared libraries are kept for later starts. The default is {@code
     * cloche} in {@code $XDG_CACHE_HOME}, or else in {@code ~/.cache}. The folder holds code that
     * the JVM runs, so only those who may change the application may write to it.
     */
    public Builder libraryCache(Path folder) {
      libraryCache = requireNonNull(folder, "folder");
      return this;
    }

    /**
     * Sets where {@linkplain Session.Builder#durable durable} sessions and programs are kept. There
     * is no store by default. Any number of sandboxes may share one, and none of them closes it.
     *
     * @throws IllegalArgumentException if it is not one of Cloche's own
     */
    public Builder sessionStore(SessionStore store) {
      if (!(requireNonNull(store, "store") instanceof Store own)) {
        throw new IllegalArgumentException("the store must come from SessionStores");
      }
      this.store = own;
      return this;
    }

    /**
     * Encrypts what is stored or {@linkplain Session#save saved}. By default it has only a
     * checksum.
     */
    public Builder sessionKeys(SessionKeys keys) {
      seals = keys.seals;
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

    /**
     * Sets the way out, by tenant, for a shared workspace that another sandbox has opened with
     * {@link Workspace.Builder#fetch}. By default this sandbox refuses such a workspace's requests.
     */
    public Builder sharedWorkspaceFetch(Function<String, Optional<Binding>> byTenant) {
      sharedFetch = requireNonNull(byTenant, "byTenant");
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
     * Returns a new sandbox. Unless it has libraries to prepare, a store to tidy or containers to
     * keep, it starts no thread and loads no guest until its first call.
     *
     * @throws IllegalArgumentException if a library cannot be read or preloaded
     */
    public Sandbox build() {
      var cache =
          new LibraryCache(libraryCache == null ? LibraryCache.defaultFolder() : libraryCache);
      Sandbox sandbox = wire(cache);
      try {
        if (!libraries.isEmpty()) {
          new LibraryInstaller(sandbox.languages, sandbox.pipeline, cache).install(libraries);
        }
        sandbox.leases.open();
      } catch (RuntimeException | Error e) {
        sandbox.close();
        throw e;
      }
      return sandbox;
    }

    /**
     * The only place where the runtime's parts meet. Each is given those below it that it needs.
     */
    private Sandbox wire(LibraryCache cache) {
      var scheduler = new Scheduler(parallelism, ThreadMaker.DAEMONS);
      var handlers = new HandlerThreads(ThreadMaker.DAEMONS);
      var languages = new Languages();
      var registry = new Registry(scheduler);
      var slots = new SlotPool(budget, scheduler);
      var audit = new Audit(List.copyOf(auditListeners));
      var check =
          new Check(
              quotas,
              List.copyOf(rules),
              List.copyOf(interceptors),
              budget,
              Application.here(mapping));
      var fetches = sharedFetch;
      var leases =
          new Leases(
              backend,
              languages,
              registry,
              handlers,
              audit,
              budget,
              listing -> check.granted(Workspace.settingsOf(listing, fetches)));
      var containers = new ContainerTier(languages, leases);
      var pipeline =
          new Pipeline(
              check,
              new Admit(),
              new Route(
                  new IsolateTier(
                      languages, scheduler, slots, handlers, new ThreadQuota(ThreadMaker.DAEMONS)),
                  containers),
              new FallBack(containers),
              audit,
              new Publish(scheduler::isContended),
              List.copyOf(observers));
      Runnable shutdown =
          () -> {
            scheduler.refuseNewCalls();
            registry.close();
            pipeline.cancelAll();
            scheduler.drain();
            leases.close();
            handlers.close();
            slots.close();
          };
      var envelopes = new Envelopes(seals);
      var builds = new Builds(languages, envelopes, cache::get);
      var codec = new StateCodec(envelopes, builds);
      Archive archive = id -> Optional.empty();
      Vault vault = null;
      if (store != null) {
        var shelf = new Shelf(store, builds);
        archive = shelf;
        vault = new Vault(store, shelf, codec, languages, budget, scheduler, handlers);
        vault.startTidying();
      }
      var sessions =
          new Sessions(
              registry, languages, budget, quotas, new SavedBytes(codec, builds, archive), vault);
      return new Sandbox(this, pipeline, sessions, leases, languages, shutdown);
    }
  }
}
