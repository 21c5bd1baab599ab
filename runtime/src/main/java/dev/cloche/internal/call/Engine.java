package dev.cloche.internal.call;

import dev.cloche.Interceptor;
import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.container.ContainerTier;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.memory.SlotPool;
import dev.cloche.internal.schedule.Scheduler;
import dev.cloche.internal.schedule.Spin;
import dev.cloche.internal.session.Holdings;
import dev.cloche.spi.BoundedCache;
import dev.cloche.spi.Halt;
import dev.cloche.spi.Language;
import dev.cloche.spi.Outcome;
import dev.cloche.spi.Program;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Snapshot;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * All behind a {@link dev.cloche.Sandbox}. A call flows one way: {@link ValidJob validate}, {@link
 * Scheduler admit}, {@link SlotPool lease a slot}, {@link Call run}, collect, release.
 */
public final class Engine {
  /** Most calls end sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = 400_000;

  private static final Duration PRELOAD_TIME = Duration.ofMinutes(10);

  private static final Duration IDLE_SLOT_TIME = Duration.ofSeconds(30);

  final Scheduler scheduler;
  final SlotPool slots;
  final BoundedCache<String> toolAnswers =
      new BoundedCache<>(16 << 20, answer -> 2L * answer.length());

  final HandlerThreads handlers = new HandlerThreads();
  final List<Interceptor> interceptors;

  private final @Nullable BiConsumer<JobSpec, Report> onFinished;
  private final Function<String, Quotas> quotas;
  private final Holdings holdings;
  private final ContainerTier containers;
  private final AtomicBoolean willTrimSlots = new AtomicBoolean();
  private final Languages languages = new Languages();
  private final Set<Call> unfinished = ConcurrentHashMap.newKeySet();

  /** Makes an engine that has no thread yet. */
  public Engine(Settings settings) {
    scheduler = new Scheduler(settings.parallelism());
    slots = new SlotPool(settings.budget());
    holdings = new Holdings(scheduler);
    containers = new ContainerTier(this, settings.backend());
    quotas = settings.quotas();
    interceptors = settings.interceptors();
    onFinished = settings.onFinished();
  }

  /** The names of the installed languages. */
  public List<String> languages() {
    return languages.names();
  }

  /** Finds a language, or refuses the job that names it. */
  public Language language(String name) {
    return languages.find(name);
  }

  /** The tier for what isolates cannot do. */
  public ContainerTier containers() {
    return containers;
  }

  /** Tells the audit log of a call that has ended. */
  public void audit(JobSpec spec, Report report) {
    if (onFinished != null) {
      onFinished.accept(spec, report);
    }
  }

  /** Finds a language that can keep state between calls. */
  public Language.Interpreted interpreter(String name) {
    if (languages.find(name) instanceof Language.Interpreted language) {
      return language;
    }
    throw new InvalidJobException("language", name + " has no sessions or prepared programs");
  }

  /** A tenant's quotas. */
  public Quotas quotasOf(String tenant) {
    return quotas.apply(tenant);
  }

  /** What guests' memory counts against. */
  public HeapBudget budget() {
    return slots.budget();
  }

  /** The open sessions, prepared programs and containers. */
  public Holdings holdings() {
    return holdings;
  }

  /** Starts a call, for {@link #await} if {@code isAwaited}. One that is refused has ended. */
  public Call admit(JobSpec spec, boolean isAwaited) {
    try {
      return admit(spec, languages.find(spec.language), isAwaited, onFinished);
    } catch (RuntimeException | Error e) {
      endContinuity(spec);
      throw e;
    }
  }

  /** Runs a call of Cloche's own. */
  public Report runUnaudited(JobSpec spec) {
    return await(admit(spec, languages.find(spec.language), true, null));
  }

  /** Compiles a job's program. */
  public Report check(JobSpec spec) {
    JobSpec copy = spec.copy();
    copy.mode = Program.Mode.CHECK;
    if (spec.language.equalsIgnoreCase(ContainerTier.SHELL)) {
      throw new InvalidJobException(
          "language", "shell scripts cannot be checked without being run");
    }
    return runUnaudited(copy);
  }

  /**
   * Gives a language libraries, before any call.
   *
   * @param runner runs a job as an application would
   */
  public void addLibraries(
      String name, List<Path> libraries, List<String> preloaded, Function<Job, Result> runner) {
    if (!(languages.find(name) instanceof Language.Interpreted base)) {
      throw new IllegalArgumentException(name + " takes no libraries");
    }
    try {
      Language.Interpreted extended = base.withLibraries(libraries, runner);
      Image image = preloaded.isEmpty() ? extended.image() : preload(extended, preloaded);
      extended.startingFrom(image).forEach(languages::add);
    } catch (IOException e) {
      throw new IllegalArgumentException("cannot read the libraries for " + name + ": " + e, e);
    }
  }

  private Image preload(Language.Interpreted language, List<String> modules) {
    var snapshot = new AtomicReference<Snapshot>();
    var spec = new JobSpec(language.name(), language.preloading(modules));
    spec.limits =
        Limits.defaults().timeout(PRELOAD_TIME).compute(PRELOAD_TIME).memoryBytes(1 << 30);
    spec.snapshotListener = snapshot::set;
    Outcome outcome = await(admit(spec, language, true, null)).outcome();
    if (outcome.status() != Status.OK || snapshot.get() == null) {
      throw new IllegalArgumentException("cannot preload " + modules + ": " + outcome.error());
    }
    return language.image().startingFrom(snapshot.get());
  }

  /** Waits for a call's end. */
  public Report await(Running call) {
    CompletableFuture<Report> report = call.report();
    Spin.until(() -> report.isDone() || scheduler.isContended(), SPIN_NANOS);
    try {
      try {
        return report.get();
      } catch (InterruptedException e) {
        call.stop(Halt.cancelled());
        Thread.currentThread().interrupt();
        return report.join();
      }
    } catch (ExecutionException | CompletionException e) {
      throw e.getCause() instanceof RuntimeException fromListener
          ? fromListener
          : new CompletionException(e.getCause());
    }
  }

  /** Cancels every call, and waits for the threads to end. */
  public void close() {
    scheduler.refuseNewCalls();
    holdings.close();
    unfinished.forEach(call -> call.stop(Halt.cancelled()));
    scheduler.drain();
    containers.close();
    handlers.close();
    slots.close();
  }

  void finished(Call call, ValidJob job) {
    unfinished.remove(call);
    budget().release(job.heapBytes());
    endContinuity(job.spec());
    trimSlotsLater();
  }

  private static void endContinuity(JobSpec spec) {
    if (spec.continuity != null) {
      spec.continuity.callEnded();
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Draining the scheduler cancels it.
  private void trimSlotsLater() {
    if (!willTrimSlots.get() && willTrimSlots.compareAndSet(false, true)) {
      scheduler.after(
          IDLE_SLOT_TIME.toNanos(),
          () -> {
            willTrimSlots.set(false);
            if (slots.dropSlotsIdleFor(IDLE_SLOT_TIME)) {
              trimSlotsLater();
            }
          });
    }
  }

  private Call admit(
      JobSpec spec,
      Language language,
      boolean isAwaited,
      @Nullable BiConsumer<JobSpec, Report> listener) {
    ValidJob job = ValidJob.of(spec, language);
    var call = new Call(this, job, isAwaited, listener);
    try {
      budget().reserve(job.heapBytes());
    } catch (Halt overloaded) {
      throw new SandboxFullException("there is no memory to spare for another call");
    }
    unfinished.add(call);
    try {
      call.admit();
    } catch (RuntimeException e) {
      unfinished.remove(call);
      budget().release(job.heapBytes());
      throw e;
    }
    return call;
  }
}
