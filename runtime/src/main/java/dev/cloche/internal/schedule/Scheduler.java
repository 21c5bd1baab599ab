package dev.cloche.internal.schedule;

import static java.util.Objects.requireNonNull;

import dev.cloche.SandboxFullException;
import dev.cloche.spi.support.ThreadMaker;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Shares the processors among tenants.
 *
 * <p>There are as many turns as processors. A free turn goes to the tenant that has had the least
 * processor time, and a guest that has held one for a quantum gives it up at the end of its next
 * slice of fuel if anyone is waiting. So endless loops slow their own tenant down, and hardly
 * another. A guest that has given up its turn keeps its thread, and each tenant's threads are
 * capped; its further tasks wait in a bounded queue.
 */
public final class Scheduler implements Alarms {

  private static final int MAX_THREADS = 512;

  /** Threads beyond those, one for each tenant that has none, so that sleepers shut nobody out. */
  private static final int MAX_RESERVE = 512;

  /**
   * A task is let finish before its tenant's next starts, and takes a slot, unless it has had so
   * many turns.
   */
  private static final int FEW_TURNS = 10;

  private static final long RETRY_NANOS = 50_000_000;

  private final int parallelism;
  private final ThreadMaker maker;

  private final Map<String, Lane> lanes = new HashMap<>();

  /** The lanes that have something waiting. */
  private final Set<Lane> waiting = new LinkedHashSet<>();

  private final Deque<Worker> idle = new ArrayDeque<>();
  private final Set<Thread> threads = new HashSet<>();
  private final ScheduledThreadPoolExecutor alarms =
      new ScheduledThreadPoolExecutor(
          1, this::newAlarmThread, new ThreadPoolExecutor.DiscardPolicy());

  /** The threads that run tasks or report them. */
  private int busy;

  private boolean willRetry;
  private long failedStarts;
  private boolean refusing;

  /** Where a lane starts, so that time spent idle earns no credit. */
  private long floorNanos;

  private int turnsTaken;
  private volatile boolean contended;
  private volatile boolean draining;

  /** Makes a scheduler that has no thread yet. */
  public Scheduler(int parallelism, ThreadMaker maker) {
    this.parallelism = parallelism;
    this.maker = maker;

    alarms.setRemoveOnCancelPolicy(true);
  }

  /** Whether the current thread is one of a scheduler's. */
  public static boolean isOwnThread() {
    return Worker.isCurrentThread();
  }

  /** Accepts a new task, and returns whether it has started. */
  public synchronized boolean admit(Task task) {
    if (refusing) {
      throw new IllegalStateException("the sandbox is closed");
    }
    startAlarms();
    Lane lane = laneOf(task);
    int maxQueued = task.quotas().maxQueuedCalls();
    if (lane.fresh.size() + lane.nested.size() >= maxQueued) {
      throw new SandboxFullException(
          "the tenant already has " + maxQueued + " calls waiting to start");
    }
    long failedBefore = failedStarts;
    boolean hasStarted = enqueue(task, lane, task.isNested() ? lane.nested : lane.fresh);
    if (failedStarts != failedBefore && withdraw(task)) {
      throw noThread();
    }
    return hasStarted;
  }

  /** Queues a task that has run before, and returns whether it has started again. */
  public synchronized boolean resume(Task task) {
    Lane lane = laneOf(task);
    return enqueue(task, lane, task.isNested() ? lane.nested : lane.resumed);
  }

  /** Runs a task that will be brief ahead of its tenant's others. */
  public synchronized void expedite(Task task) {
    Lane lane = laneOf(task);
    enqueue(task, lane, task.isNested() ? lane.nested : lane.ending);
  }

  /** Takes a task out of its queue, unless it has been handed to a thread. */
  public synchronized boolean withdraw(Task task) {
    Lane lane = lanes.get(task.tenant());
    if (lane == null || !lane.withdraw(task)) {
      return false;
    }
    tidy(lane);
    return true;
  }

  @Override
  public Future<?> after(long nanos, Runnable action) {
    return alarms.schedule(action, nanos, TimeUnit.NANOSECONDS);
  }

  /** Makes {@link #admit} throw from now on. */
  public synchronized void refuseNewCalls() {
    refusing = true;
  }

  /** Waits for every task to end, and then for every thread but the caller's. */
  public void drain() {
    List<Thread> remaining;
    boolean interrupted = false;
    do {
      synchronized (this) {
        draining = true;
        threads.removeIf(thread -> !thread.isAlive() || thread == Thread.currentThread());
        remaining = List.copyOf(threads);
      }
      alarms.shutdownNow();
      for (Thread thread : remaining) {
        LockSupport.unpark(thread);
        try {
          thread.join();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } while (!remaining.isEmpty());
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** Whether a task waits for a turn. */
  public boolean isContended() {
    return contended;
  }

  boolean isDraining() {
    return draining;
  }

  synchronized void giveUp(Worker worker) {
    endTurn(worker);
    dispatch();
  }

  synchronized void requestTurn(Worker worker) {
    Lane lane = requireNonNull(worker.lane);
    if (++worker.turnsAsked <= FEW_TURNS) {
      lane.interrupted.addFirst(worker);
    } else {
      lane.interrupted.addLast(worker);
    }
    markWaiting(lane);
    dispatch();
  }

  synchronized void taskEnded(Worker worker, boolean isIdle) {
    Lane lane = endTurn(worker);
    lane.active--;
    if (isIdle) {
      becomeIdle(worker, lane);
    } else {
      lane.reporting++;
    }
    dispatch();
  }

  synchronized void reportEnded(Worker worker) {
    Lane lane = requireNonNull(worker.lane);
    lane.reporting--;
    becomeIdle(worker, lane);
    dispatch();
  }

  /** Lets an idle worker end, unless it has just been given a task. */
  synchronized boolean retire(Worker worker) {
    return idle.remove(worker);
  }

  private void becomeIdle(Worker worker, Lane lane) {
    busy--;
    tidy(lane);
    idle.push(worker);
  }

  /** An alarm that is set later must not find that its thread cannot start. */
  private void startAlarms() {
    try {
      alarms.prestartCoreThread();
    } catch (OutOfMemoryError e) {
      throw noThread();
    }
  }

  private static SandboxFullException noThread() {
    return new SandboxFullException("the system has no thread to spare for another call");
  }

  private Lane laneOf(Task task) {
    Lane lane = lanes.computeIfAbsent(task.tenant(), tenant -> new Lane(tenant, floorNanos));
    lane.maxActive = task.quotas().maxRunningCalls();
    return lane;
  }

  private boolean enqueue(Task task, Lane lane, Set<Task> queue) {
    queue.add(task);
    markWaiting(lane);
    dispatch();
    return !queue.contains(task);
  }

  private void markWaiting(Lane lane) {
    if (waiting.add(lane)) {
      lane.usedNanos = Math.max(lane.usedNanos, floorNanos);
    }
  }

  private Lane endTurn(Worker worker) {
    Lane lane = requireNonNull(worker.lane);
    lane.usedNanos += System.nanoTime() - worker.turnStartNanos;
    turnsTaken--;
    return lane;
  }

  private void dispatch() {
    Lane lane;
    while ((lane = neediestLane()) != null && turnsTaken < parallelism) {
      boolean continues =
          !lane.interrupted.isEmpty()
              && (lane.interrupted.element().turnsAsked <= FEW_TURNS
                  || lane.prefersInterrupted
                  || !canStart(lane));
      lane.prefersInterrupted = !continues;
      Worker worker = continues ? lane.interrupted.remove() : start(lane);
      if (worker == null) {
        continue;
      }
      floorNanos = Math.max(floorNanos, lane.usedNanos);
      turnsTaken++;
      tidy(lane);
      worker.grant();
    }
    contended = lane != null;
  }

  private @Nullable Lane neediestLane() {
    Lane neediest = null;
    for (Lane lane : waiting) {
      if ((canStart(lane) || !lane.interrupted.isEmpty())
          && (neediest == null || lane.usedNanos < neediest.usedNanos)) {
        neediest = lane;
      }
    }
    return neediest;
  }

  private boolean canStart(Lane lane) {
    return lane.readyQueue() != null
        && busy < MAX_THREADS + (lane.threads() == 0 || !lane.ending.isEmpty() ? MAX_RESERVE : 0)
        && !(willRetry && idle.isEmpty());
  }

  private @Nullable Worker start(Lane lane) {
    Worker worker = idle.isEmpty() ? newWorker() : takeIdleWorker();
    if (worker == null) {
      return null;
    }
    worker.task = lane.takeTask();
    worker.lane = lane;
    worker.turnsAsked = 0;
    worker.lastCaller = System.identityHashCode(Thread.currentThread());
    lane.active++;
    busy++;
    return worker;
  }

  /** If the system has no thread to give, tasks wait for those that there are, or for a retry. */
  @SuppressWarnings("FutureReturnValueIgnored") // Closing the sandbox cancels it.
  private @Nullable Worker newWorker() {
    var worker = new Worker(this, maker);
    try {
      worker.thread.start();
    } catch (OutOfMemoryError e) {
      failedStarts++;
      willRetry = true;
      after(RETRY_NANOS, this::retry);
      return null;
    }
    threads.removeIf(thread -> thread.getState() == Thread.State.TERMINATED);
    threads.add(worker.thread);
    return worker;
  }

  private synchronized void retry() {
    willRetry = false;
    dispatch();
  }

  /**
   * A caller that keeps to one worker comes to share a processor with it, and to hand over by
   * yielding.
   */
  private @Nullable Worker takeIdleWorker() {
    int caller = System.identityHashCode(Thread.currentThread());
    Iterator<Worker> recent = idle.iterator();
    for (int seen = 0; seen < parallelism && recent.hasNext(); seen++) {
      Worker worker = recent.next();
      if (worker.lastCaller == caller) {
        recent.remove();
        return worker;
      }
    }
    return idle.poll();
  }

  private void tidy(Lane lane) {
    if (!lane.hasTasks() && lane.interrupted.isEmpty()) {
      waiting.remove(lane);
    }
    if (lane.isEmpty()) {
      lanes.remove(lane.tenant, lane);
    }
  }

  private synchronized Thread newAlarmThread(Runnable work) {
    Thread thread = maker.make("cloche-alarms", 0, work);
    threads.add(thread);
    return thread;
  }
}
