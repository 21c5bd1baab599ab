package dev.cloche.internal.isolate;

import dev.cloche.Limits;
import dev.cloche.internal.call.Batch;
import dev.cloche.internal.call.Displays;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.call.Output;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.GuestThreads;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.HostCalls;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.language.Tool;
import dev.cloche.spi.wasm.Snapshot;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What one call's guest can reach. */
final class CallHost implements Host, BorrowedState.FinishedGuest {
  private static final SecureRandom SECURE_RANDOM = new SecureRandom();

  private static final int RANDOM_PIECE_BYTES = 16 * 1024;

  final Output output;
  final GuestClock clock;
  final Displays displays;
  private final IsolateJob job;

  private final JobSpec spec;
  private final Meter meter;
  private final Tools tools;
  private final @Nullable Batch batch;
  private final HostCalls calls;
  private final Isolate isolate;
  private final SystemState.@Nullable Saved earlierSystem;
  private final StandardInput stdin;
  private final RandomGenerator random;
  private final ThreadQuota threadQuota;
  private @Nullable SystemState system;
  private @Nullable CallThreads threads;
  private boolean hasPrinted;
  private long guestHeapBytes;

  CallHost(IsolateJob job, Isolate isolate, HostCalls calls, Tools tools, ThreadQuota threadQuota) {
    this.threadQuota = threadQuota;
    this.isolate = isolate;
    this.job = job;
    this.calls = calls;
    this.tools = tools;
    spec = job.spec();
    meter = job.call().meter();
    batch = job.batch();
    output = new Output(spec, meter, false);
    displays = new Displays(spec.limits(), meter);
    stdin = new StandardInput(spec.inputs().stdin().source().get(), meter);
    SavedState from = job.state().start();
    earlierSystem = from == null ? null : from.system();
    // A resumed call must not draw the same numbers again.
    long shift = from == null || job.state().resumption() == null ? 0 : from.elapsedNanos();
    Long seed = spec.inputs().seed();
    clock =
        seed == null
            ? new GuestClock.Real(from)
            : new GuestClock.Simulated(from, isolate::fuelUsed);
    random = seed == null ? SECURE_RANDOM : new SplittableRandom(seed + shift);
  }

  Map<String, byte @Nullable []> changedFiles() {
    return system == null ? Map.of() : system.changedFiles();
  }

  @Override
  public Snapshot snapshot() {
    return isolate.instance().snapshot();
  }

  @Override
  public SavedState save() {
    return new SavedState(
        isolate.save(),
        system == null ? earlierSystem : system.save(),
        clock.elapsedNanos(),
        System.nanoTime());
  }

  @Override
  public byte[] unreadStdin() {
    var unread = new ByteArrayOutputStream();
    int before = -1;
    while (spec.inputs().stdin().isRepeatable() && unread.size() > before) {
      before = unread.size();
      unread.writeBytes(stdin.read(Integer.MAX_VALUE));
    }
    return unread.toByteArray();
  }

  /** Whether it has taken input that could not be read again. */
  boolean hasConsumedStdin() {
    return !spec.inputs().stdin().isRepeatable() && stdin.hasGivenAny();
  }

  /** Drops the files that a discarded guest has changed, and what was reserved for it. */
  void forgetGuest() {
    meter.releaseHeap(guestHeapBytes);
    guestHeapBytes = 0;
    closeSystem();
    system = null;
  }

  void closeThreads() {
    if (threads != null) {
      threads.close();
      threads = null;
    }
  }

  void closeSystem() {
    if (system != null) {
      system.close();
    }
  }

  @Override
  public String tenant() {
    return spec.tenant();
  }

  @Override
  public Limits limits() {
    return spec.limits();
  }

  @Override
  public List<String> args() {
    return spec.inputs().args();
  }

  @Override
  public Map<String, String> env() {
    return spec.inputs().env();
  }

  @Override
  public byte[] readStdin(int maxLength) {
    return stdin.read(maxLength);
  }

  @Override
  public boolean hasReadStdin() {
    return stdin.hasGivenAny();
  }

  @Override
  public void writeStdout(ByteBuffer bytes) {
    hasPrinted = true;
    output.writeStdout(bytes);
  }

  @Override
  public void writeStderr(ByteBuffer bytes) {
    output.writeStderr(bytes);
  }

  @Override
  public void display(Value forms) {
    displays.add(forms);
  }

  @Override
  public String adviceOnMissingModule() {
    return job.adviceOnMissingModule();
  }

  @Override
  public long epochNanos() {
    return clock.epochNanos();
  }

  @Override
  public long elapsedNanos() {
    return clock.elapsedNanos();
  }

  @Override
  public void fillRandom(ByteBuffer target) {
    while (target.hasRemaining()) {
      byte[] piece = new byte[Math.min(target.remaining(), RANDOM_PIECE_BYTES)];
      // Making a random byte costs far more than copying one.
      payForBytes(32L * piece.length);
      random.nextBytes(piece);
      target.put(piece);
    }
  }

  @Override
  public boolean isSeeded() {
    return spec.inputs().seed() != null;
  }

  @Override
  public void sleep(long nanos) {
    if (nanos > 0) {
      isolate.block(() -> false, nanos, false);
      clock.slept(nanos);
    }
  }

  @Override
  public GuestThreads threads() {
    if (threads == null) {
      threads = new CallThreads(spec, meter, threadQuota);
    }
    return threads;
  }

  @Override
  public boolean hasPrinted() {
    return hasPrinted;
  }

  @Override
  public byte @Nullable [] programAt(String path) {
    return job.programAt(path);
  }

  @Override
  public HostCalls calls() {
    return calls;
  }

  @Override
  public @Nullable String nextRow(@Nullable Outcome last) {
    return batch == null ? null : batch.next(last, meter);
  }

  @Override
  public JobFiles files() {
    return spec.inputs().files();
  }

  @Override
  public SystemState system(Supplier<SystemState> factory) {
    if (system == null) {
      system = earlierSystem == null ? factory.get() : earlierSystem.restore(this);
    }
    return system;
  }

  @Override
  public void payForBytes(long count) {
    isolate.instance().payForBytes(count);
  }

  @Override
  public void checkpoint() {
    meter.check();
  }

  @Override
  public void reserveHeap(long bytes) {
    meter.reserveHeap(bytes);
  }

  @Override
  public boolean tryReserveForGuest(long bytes) {
    boolean isReserved = meter.account().tryReserve(bytes);
    guestHeapBytes += isReserved ? bytes : 0;
    return isReserved;
  }

  @Override
  public <T> T uncounted(Supplier<T> work) {
    return meter.uncounted(work);
  }

  @Override
  public void releaseHeap(long bytes) {
    meter.releaseHeap(bytes);
  }

  @Override
  public String runTool(Tool tool, String request) {
    return tools.answer(tool, request, this, meter);
  }

  @Override
  public void reserveForWaiting(long bytes) {
    meter.reserveForWaiting(bytes);
  }
}
