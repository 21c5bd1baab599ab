package dev.cloche.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.support.ThreadMaker;
import dev.cloche.spi.wasm.Instance;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A guest thread. It runs the tasks that the {@link Scheduler} hands it, and ends when idle. */
final class Worker implements Turn {
  private static final long QUANTUM_NANOS = 2_000_000;
  private static final long KEEP_ALIVE_NANOS = TimeUnit.SECONDS.toNanos(30);

  /** A busy caller's next task comes sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = 50_000;

  private static final ThreadLocal<Boolean> IS_WORKER = new ThreadLocal<>();

  final Thread thread;

  // The scheduler sets these before it grants a turn.
  @Nullable Task task;
  @Nullable Lane lane;
  long turnStartNanos;

  /** How often its task has had to ask for another turn. */
  int turnsAsked;

  int lastCaller;

  private final Scheduler scheduler;
  private volatile boolean granted;

  /** Its own thread, or one that its task's guest has started. */
  private volatile Thread waiter;

  private @Nullable Runnable afterwards;

  Worker(Scheduler scheduler, ThreadMaker maker) {
    this.scheduler = scheduler;
    thread = maker.make("cloche-guest", Instance.THREAD_STACK_BYTES, this::work);
    waiter = thread;
  }

  static boolean isCurrentThread() {
    return IS_WORKER.get() != null;
  }

  void grant() {
    turnStartNanos = System.nanoTime();
    granted = true;
    LockSupport.unpark(waiter);
  }

  @Override
  public boolean isOver(long nowNanos) {
    return nowNanos - turnStartNanos > QUANTUM_NANOS && isWanted();
  }

  @Override
  public boolean isWanted() {
    return scheduler.isContended();
  }

  @Override
  public void giveUp() {
    granted = false;
    scheduler.giveUp(this);
  }

  @Override
  public void retake() {
    waiter = Thread.currentThread();
    scheduler.requestTurn(this);
    while (!granted) {
      park(KEEP_ALIVE_NANOS);
    }
    waiter = thread;
  }

  @Override
  public void afterwards(Runnable action) {
    afterwards = action;
  }

  private void work() {
    IS_WORKER.set(true);
    boolean isFree = true;
    // After a callback the processors are the application's to use, and spinning would take one.
    while (awaitTask(isFree ? SPIN_NANOS : 0)) {
      Task current = requireNonNull(task);
      task = null;
      isFree = false;
      try {
        current.run(this);
        // An application's callback may block, so the thread takes no new task until it is done.
        isFree = afterwards == null || !current.runsCallbacks();
      } finally {
        granted = false;
        scheduler.taskEnded(this, isFree);
      }
      runAfterwards();
      if (!isFree) {
        scheduler.reportEnded(this);
      }
    }
  }

  private void runAfterwards() {
    Runnable action = afterwards;
    afterwards = null;
    try {
      if (action != null) {
        action.run();
      }
    } catch (RuntimeException | Error e) {
      // The scheduler counts on this thread, so it must live.
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.ERROR, "A call could not be reported", e);
    }
  }

  private boolean awaitTask(long spinNanos) {
    long idleSince = System.nanoTime();
    Spin.until(() -> granted, spinNanos);
    while (!granted) {
      long idleNanos = System.nanoTime() - idleSince;
      if (idleNanos < KEEP_ALIVE_NANOS && !scheduler.isDraining()) {
        park(KEEP_ALIVE_NANOS - idleNanos);
      } else if (scheduler.retire(this)) {
        return false;
      }
    }
    return true;
  }

  private void park(long nanos) {
    // A listener may have left an interrupt behind, which would turn parking into spinning.
    Thread.interrupted();
    LockSupport.parkNanos(this, nanos);
  }
}
