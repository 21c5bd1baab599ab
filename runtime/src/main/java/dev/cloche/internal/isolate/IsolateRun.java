package dev.cloche.internal.isolate;

import static java.util.Objects.requireNonNull;

import dev.cloche.HostCall;
import dev.cloche.Quotas;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.binding.Resumption;
import dev.cloche.internal.call.Batch;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.ExecutionTier;
import dev.cloche.internal.call.Failures;
import dev.cloche.internal.call.GuestCalls;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Output;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.schedule.Scheduler;
import dev.cloche.internal.schedule.Task;
import dev.cloche.internal.schedule.Turn;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Step;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call in an isolate, from the queue to its report. It has a thread and a slot only while its
 * guest runs: waiting for a turn, a timer or a reply, it is an entry in a queue.
 */
final class IsolateRun implements Task {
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

  private final IsolateJob job;
  private final Meter meter;
  private final Isolate isolate;
  private final CallHost host;
  private final GuestCalls calls;
  private final Scheduler scheduler;
  private final ExecutionTier.Sequel sequel;

  private final boolean isNested = Scheduler.isOwnThread();
  private State state = State.QUEUED;
  private @Nullable Future<?> alarm;

  private long waitNanos;
  private long waitingSinceNanos;
  private boolean guestHasFinished;
  private List<PendingCall> pending = List.of();

  IsolateRun(
      IsolateJob job,
      Isolate isolate,
      Tools tools,
      Scheduler scheduler,
      HandlerThreads handlers,
      ThreadQuota threads,
      ExecutionTier.Sequel sequel) {
    this.job = job;
    this.isolate = isolate;
    this.scheduler = scheduler;
    this.sequel = sequel;
    meter = job.call().meter();
    meter.start();
    calls =
        new GuestCalls(
            job.call().id(),
            job.spec(),
            meter,
            handlers,
            () -> sequel.beforeEffect(Tier.ISOLATE),
            this::wake,
            this::awaitReply);
    host = new CallHost(job, isolate, calls, tools, threads);
    Resumption resumption = job.state().resumption();
    if (resumption != null) {
      calls.resume(resumption);
    }
  }

  /** Joins its tenant's queue, unless there is no room in that or in the heap. */
  synchronized void queue() {
    try {
      meter.reserveHeap(job.heapBytes());
    } catch (Halt overloaded) {
      throw new SandboxFullException("there is no memory to spare for another call");
    }
    if (!scheduler.admit(this)) {
      setDeadlineAlarm();
    }
    meter.onStop(this::hurryToEnd);
    if (meter.isStopped()) {
      hurryToEnd();
    }
  }

  @Override
  public String tenant() {
    return job.spec().tenant();
  }

  @Override
  public Quotas quotas() {
    return job.call().quotas();
  }

  @Override
  public boolean runsCallbacks() {
    return sequel.mayBlock();
  }

  @Override
  public boolean isNested() {
    return isNested;
  }

  @Override
  public void run(Turn turn) {
    job.spec().grants().application().adoptThread();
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
      Batch batch = job.batch();
      Ending ending = finish(batch == null ? outcome : batch.checked(outcome));
      turn.afterwards(() -> sequel.accept(ending));
    }
  }

  private synchronized void hurryToEnd() {
    if (state == State.WAITING || (state == State.QUEUED && scheduler.withdraw(this))) {
      state = State.ENDING;
      scheduler.expedite(this);
    }
  }

  /**
   * Runs the guest for one step, and parks it if it has long to wait. Returns null until its end.
   */
  private @Nullable Outcome advance() {
    try {
      meter.check();
      Step step = step();
      if (step instanceof Step.Waiting waiting) {
        waitNanos = waiting.nanos();
        waitingSinceNanos = System.nanoTime();
        pending = needsCaller() ? calls.pendingIfThatIsAll() : List.of();
        if (pending.isEmpty()) {
          parkUnlessWaitIsShort();
          return null;
        }
        isolate.prepareToSuspend();
      }
      if (lasts() && !job.spec().inputs().files().equals(JobFiles.NONE)) {
        isolate.placeFiles();
      }
      meter.checkFuel(isolate.fuelUsed());
      meter.check();

      Outcome outcome =
          step instanceof Step.Finished finished ? finished.outcome() : suspendedOutcome();
      meter.reserveHeap(outcome.value().heapBytes());
      guestHasFinished = true;
      return outcome;
    } catch (RuntimeException | Error e) {
      if (job.batch() == null || !job.batch().failsOnlyARow(e)) {
        return outcomeOf(e);
      }
      // The guest was stopped at an arbitrary point, so the other rows get a new one.
      host.forgetGuest();
      isolate.discardGuest();
      waitNanos = 0;
      return null;
    }
  }

  private Outcome suspendedOutcome() {
    Value shown =
        Value.of(
            pending.stream()
                .map(PendingCall::toPublic)
                .map(
                    call ->
                        new TreeMap<>(
                            Map.of(
                                "id",
                                call.id(),
                                "name",
                                call.name(),
                                "arguments",
                                call.arguments())))
                .toList(),
            Long.MAX_VALUE);
    return Outcome.suspended(shown);
  }

  /** Whether nothing but the caller's answers can move the guest on before the call's deadline. */
  private boolean needsCaller() {
    return !calls.pendingIfThatIsAll().isEmpty() && nanosToTimer() >= meter.nanosLeft();
  }

  private Step step() {
    try {
      return isolate.hasStarted() ? resume() : isolate.start(host);
    } finally {
      host.closeThreads();
    }
  }

  private void parkUnlessWaitIsShort() {
    if (calls.replyIsImminent() || canGoOn()) {
      return;
    }
    long written = isolate.writtenBytes();
    if (written > SMALL_GUEST_BYTES) {
      meter.await(this::canGoOn, Math.min(waitNanos, written * GRACE_NANOS_PER_BYTE));
    }
    if (!canGoOn()) {
      isolate.park();
    }
  }

  private boolean canGoOn() {
    return nanosToTimer() <= 0 || calls.hasReply() || meter.isStopped() || needsCaller();
  }

  private long nanosToTimer() {
    return waitNanos <= 0 ? 0 : waitNanos - (System.nanoTime() - waitingSinceNanos);
  }

  private Outcome outcomeOf(Throwable end) {
    return Failures.outcomeOf(end, job.call().id());
  }

  private Step resume() {
    if (!calls.hasReply() && waitNanos != Step.Waiting.FOREVER && !needsCaller()) {
      host.clock.slept(waitNanos);
    }
    return isolate.resume(host);
  }

  private void awaitReply(BooleanSupplier hasReply, long maxNanos) {
    isolate.block(hasReply, maxNanos, true);
    if (!hasReply.getAsBoolean()) {
      host.clock.slept(maxNanos);
    }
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
      alarm = scheduler.after(nanos, this::wake);
    } else {
      setDeadlineAlarm();
    }
    return true;
  }

  private synchronized void wake() {
    if (state == State.WAITING) {
      state = State.QUEUED;
      requireNonNull(alarm).cancel(false);
      if (!scheduler.resume(this)) {
        setDeadlineAlarm();
      }
    }
  }

  private void setDeadlineAlarm() {
    alarm = scheduler.after(meter.nanosLeft(), () -> meter.stop(meter.timedOut()));
  }

  /** Reports the call whatever goes wrong, even if only how it ended. */
  private Ending finish(Outcome outcome) {

    List<HostCall> hostCalls = calls.close();
    var usage =
        new Usage(
            meter.elapsed(),
            meter.computed(),
            isolate.fuelUsed(),
            isolate.footprintBytes(),
            hostCalls.size());
    Report report;
    try {
      report = collect(outcome, hostCalls, usage);
    } catch (RuntimeException | Error e) {
      isolate.release(false);
      report =
          new Report(
              job.call().id(),
              Tier.ISOLATE,
              outcomeOf(e),
              "",
              "",
              List.of(),
              Map.of(),
              hostCalls,
              usage,
              job.spec().mapping());
    } finally {
      synchronized (this) {
        state = State.DONE;
      }
      meter.onStop(null);
    }
    return host.output.ending(report, host.hasConsumedStdin());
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
        job.call().id(),
        Tier.ISOLATE,
        outcome,
        output.stdout(),
        output.stderr(),
        host.displays.all(),
        files,
        hostCalls,
        usage,
        job.spec().mapping());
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
    if (pending.isEmpty()) {
      job.state().keep(host);
    } else {
      job.state().suspend(host, calls.nextNumber(), pending);
    }
    return files;
  }

  private boolean lasts() {
    return job.state().lasts();
  }
}
