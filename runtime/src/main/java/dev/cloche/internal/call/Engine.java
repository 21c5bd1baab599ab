package dev.cloche.internal.call;

import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.memory.SlotPool;
import dev.cloche.internal.schedule.Scheduler;
import dev.cloche.spi.Halt;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;

/**
 * All behind a {@link dev.cloche.Sandbox}. A call flows one way: {@link ValidJob validate}, {@link
 * Scheduler admit}, {@link SlotPool lease a slot}, {@link Call run}, collect, release.
 */
public final class Engine {
  /** Most calls end sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = Scheduler.CAN_SPIN ? 400_000 : 0;

  final Scheduler scheduler;
  final SlotPool slots = new SlotPool(HeapBudget.SHARED);
  final ToolCache toolCache = new ToolCache();

  private final Languages languages = new Languages();
  private final Set<Call> unfinished = ConcurrentHashMap.newKeySet();

  /** Makes an engine, with the settings of {@link dev.cloche.Sandbox.Builder}. */
  public Engine(int parallelism, int maxQueuedCalls) {
    scheduler = new Scheduler(parallelism, maxQueuedCalls);
  }

  /** The names of the installed languages. */
  public List<String> languages() {
    return languages.names();
  }

  /** Starts a call. */
  public Call submit(JobSpec spec) {
    return admit(spec, false);
  }

  /** Runs a call to its end. */
  public Report run(JobSpec spec) {
    Call call = admit(spec, true);
    CompletableFuture<Report> report = call.report();
    long spinUntil = System.nanoTime() + SPIN_NANOS;
    while (!report.isDone() && scheduler.hasIdleProcessor() && System.nanoTime() - spinUntil < 0) {
      Thread.onSpinWait();
    }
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
    unfinished.forEach(call -> call.stop(Halt.cancelled()));
    scheduler.drain();
    slots.close();
  }

  void finished(Call call) {
    unfinished.remove(call);
  }

  private Call admit(JobSpec spec, boolean isAwaited) {
    var call = new Call(this, ValidJob.of(spec, languages), isAwaited);
    unfinished.add(call);
    try {
      call.admit();
    } catch (RuntimeException e) {
      unfinished.remove(call);
      throw e;
    }
    return call;
  }
}
