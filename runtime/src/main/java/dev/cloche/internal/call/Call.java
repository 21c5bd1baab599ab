package dev.cloche.internal.call;

import static java.util.Objects.requireNonNull;

import dev.cloche.HostCall;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.schedule.Task;
import dev.cloche.internal.schedule.Turn;
import dev.cloche.spi.Halt;
import dev.cloche.spi.JobFiles;
import dev.cloche.spi.Outcome;
import dev.cloche.spi.Step;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One job, from admission to its report. It has a thread and a slot only while its guest runs:
 * waiting for a turn, a timer or a reply, it is an entry in a queue.
 */
public final class Call implements Task, Running {
  private enum State {
    QUEUED,
    RUNNING,
    WAITING,
    /** Stopped while it had no thread, and about to get one for its report. */
    ENDING,
    DONE
  }

  /** Parking a guest that has written less than this costs about as much as waking a thread. */
  private static final long SMALL_GUEST_BYTES = 1 << 20;

  /** A larger one first waits on its thread, for several times as long as parking would take. */
  private static final long GRACE_NANOS_PER_BYTE = 8;

  private final String id = CallIds.next();
  private final CompletableFuture<Report> report = new CompletableFuture<>();
  private final Engine engine;
  private final ValidJob job;
  private final boolean isAwaited;
  private final Meter meter;
  private final Quotas quotas;
  private final Isolate isolate;
  private final CallHost host;
  private final GuestCalls calls;
  private final @Nullable BiConsumer<JobSpec, Report> onFinished;

  private State state = State.QUEUED;
  private @Nullable Future<?> alarm;

  private long waitNanos;
  private long waitingSinceNanos;
  private boolean guestHasFinished;
  private @Nullable Report finished;

  Call(
      Engine engine,
      ValidJob job,
      boolean isAwaited,
      @Nullable BiConsumer<JobSpec, Report> onFinished) {
    this.onFinished = onFinished;
    this.engine = engine;
    this.job = job;
    this.isAwaited = isAwaited;
    meter = new Meter(job.spec().limits, engine.slots.budget());
    calls = new GuestCalls(id, job.spec(), meter, engine, this::wake, this::slept);
    quotas = engine.quotasOf(job.spec().tenant);
    isolate = new Isolate(job, meter, engine.slots);
    host = new CallHost(job.spec(), meter, engine, calls, isolate);
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public CompletableFuture<Report> report() {
    return report;
  }

  @Override
  public synchronized void stop(Halt reason) {
    meter.stop(reason);
    if (state == State.WAITING || (state == State.QUEUED && engine.scheduler.withdraw(this))) {
      state = State.ENDING;
      engine.scheduler.expedite(this);
    }
  }

  Limits limits() {
    return job.spec().limits;
  }

  void wakeSleeper() {
    meter.wakeSleeper();
  }

  synchronized void admit() {
    if (!engine.scheduler.admit(this)) {
      setDeadlineAlarm();
    }
  }

  @Override
  public String tenant() {
    return job.spec().tenant;
  }

  @Override
  public Quotas quotas() {
    return quotas;
  }

  @Override
  public boolean runsCallbacks() {
    return !isAwaited || onFinished != null;
  }

  @Override
  public void run(Turn turn) {
    synchronized (this) {
      state = State.RUNNING;
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
    Outcome outcome;
    do {
      meter.startComputing(turn);
      outcome = advance();
      meter.stopComputing();
    } while (outcome == null && (canGoOn() || !suspend()));
    if (outcome != null) {
      turn.afterwards(this::publish);
      finish(job.spec().batch == null ? outcome : job.spec().batch.checked(outcome));
    }
  }

  /**
   * Runs the guest for one step, and parks it if it has long to wait. Returns null until its end.
   */
  private @Nullable Outcome advance() {
    try {
      meter.check();
      Step step = isolate.hasStarted() ? resume() : isolate.start(host);
      if (step instanceof Step.Waiting waiting) {
        waitNanos = waiting.nanos();
        waitingSinceNanos = System.nanoTime();
        parkUnlessWaitIsShort();
        return null;
      }
      if (lasts() && !job.spec().files.equals(JobFiles.NONE)) {
        isolate.placeFiles();
      }
      meter.checkFuel(isolate.fuelUsed());
      meter.check();
      if (job.spec().snapshotListener != null) {
        job.spec().snapshotListener.accept(isolate.instance().snapshot());
      }
      guestHasFinished = true;
      return ((Step.Finished) step).outcome();
    } catch (RuntimeException | Error e) {
      return outcomeOf(e);
    }
  }

  private void parkUnlessWaitIsShort() {
    if (calls.replyIsImminent() || canGoOn()) {
      return;
    }
    long written = isolate.writtenBytes();
    if (written > SMALL_GUEST_BYTES) {
      meter.await(calls::hasReply, Math.min(waitNanos, written * GRACE_NANOS_PER_BYTE));
    }
    if (!canGoOn()) {
      isolate.park();
    }
  }

  private boolean canGoOn() {
    return nanosToTimer() <= 0 || calls.hasReply() || meter.isStopped();
  }

  private long nanosToTimer() {
    return waitNanos <= 0 ? 0 : waitNanos - (System.nanoTime() - waitingSinceNanos);
  }

  private Outcome outcomeOf(Throwable end) {
    return Failures.outcomeOf(end, id);
  }

  private Step resume() {
    if (!calls.hasReply() && waitNanos != Step.Waiting.FOREVER) {
      slept(waitNanos);
    }
    return isolate.resume(host);
  }

  private void slept(long nanos) {
    host.clock.slept(nanos);
  }

  /**
   * Gives the thread up until the guest's timer or a reply, unless there is something to do at
   * once.
   */
  private synchronized boolean suspend() {
    if (canGoOn()) {
      return false;
    }
    state = State.WAITING;
    long nanos = nanosToTimer();
    if (nanos < meter.nanosLeft()) {
      alarm = engine.scheduler.after(nanos, this::wake);
    } else {
      setDeadlineAlarm();
    }
    return true;
  }

  private synchronized void wake() {
    if (state == State.WAITING) {
      state = State.QUEUED;
      requireNonNull(alarm).cancel(false);
      if (!engine.scheduler.resume(this)) {
        setDeadlineAlarm();
      }
    }
  }

  private void setDeadlineAlarm() {
    alarm = engine.scheduler.after(meter.nanosLeft(), () -> stop(meter.timedOut()));
  }

  /** Reports the call whatever goes wrong, even if only how it ended. */
  private void finish(Outcome outcome) {

    List<HostCall> hostCalls = calls.close();
    var usage =
        new Usage(
            meter.elapsed(),
            meter.computed(),
            isolate.fuelUsed(),
            isolate.footprintBytes(),
            hostCalls.size());
    try {
      finished = collect(outcome, hostCalls, usage);
    } catch (RuntimeException | Error e) {
      finished = new Report(id, Tier.ISOLATE, outcomeOf(e), "", "", Map.of(), hostCalls, usage);
    } finally {
      synchronized (this) {
        state = State.DONE;
      }
      engine.finished(this, job);
    }
  }

  private Report collect(Outcome outcome, List<HostCall> hostCalls, Usage usage) {
    Map<String, byte @Nullable []> files = Map.of();
    try {
      files = collectFilesAndState();
    } catch (RuntimeException | Error e) {
      outcome = outcome.status() == Status.OK || lasts() ? outcomeOf(e) : outcome;
    }
    host.closeSystem();
    isolate.release(outcome.status() != Status.INTERNAL_ERROR);
    Output output = host.output;
    output.close();
    return new Report(
        id, Tier.ISOLATE, outcome, output.stdout(), output.stderr(), files, hostCalls, usage);
  }

  /** A call that is rolled back has changed no file. */
  private Map<String, byte @Nullable []> collectFilesAndState() {
    if (!lasts()) {
      return host.changedFiles();
    }
    if (!guestHasFinished) {
      return Map.of();
    }
    Map<String, byte @Nullable []> files = host.changedFiles();
    requireNonNull(job.spec().continuity).keep(host.save());
    return files;
  }

  private boolean lasts() {
    return job.spec().continuity != null && job.spec().continuity.lasts();
  }

  private void publish() {
    Report ending = requireNonNull(finished);
    if (ending.outcome().status() == Status.NEEDS_CONTAINER) {
      Optional<String> obstacle = obstacleToFallingBack(ending).or(this::fallBack);
      if (obstacle.isEmpty()) {
        return;
      }
      ending = ending.noting("It was not run again in one: " + obstacle.get() + ".");
    }
    if (onFinished != null) {
      onFinished.accept(job.spec(), ending);
    }
    host.output.complete(report, ending);
  }

  /** Nothing may run twice with effects. */
  private Optional<String> obstacleToFallingBack(Report ending) {
    if (job.spec().continuity != null) {
      return Optional.of("sessions and prepared programs run only in isolates");
    }
    if (!job.spec().mayFallBack) {
      return Optional.of("the job forbids that");
    }
    if (!ending.calls().isEmpty()) {
      return Optional.of("it has made a host call. Give the job needs: [\"processes\"]");
    }
    return host.output.hasStreamed() || host.hasConsumedStdin()
        ? Optional.of("it has streamed output or input. Give the job needs: [\"processes\"]")
        : Optional.empty();
  }

  /** Returns why the container was refused, if it was. The meter, and so any stop, goes along. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private Optional<String> fallBack() {
    try {
      meter.leaveProcessors();
      engine
          .containers()
          .run(job.spec(), id, meter)
          .report()
          .whenComplete(
              (second, failure) -> {
                if (failure == null) {
                  report.complete(second);
                } else {
                  report.completeExceptionally(failure);
                }
              });
      return Optional.empty();
    } catch (RuntimeException refusal) {
      return Optional.of(String.valueOf(refusal.getMessage()));
    }
  }
}
