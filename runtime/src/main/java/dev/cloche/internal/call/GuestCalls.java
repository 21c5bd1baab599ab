package dev.cloche.internal.call;

import dev.cloche.CallContext;
import dev.cloche.HostCall;
import dev.cloche.Limits;
import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.internal.binding.CallBroker;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.binding.Resumption;
import dev.cloche.internal.job.Grants;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.HostCalls;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A call's bindings as its guest reaches them, and the call as its handlers see it. */
public final class GuestCalls implements HostCalls, CallContext {
  /** A quick handler answers sooner than a guest can give its thread up and get one again. */
  private static final long SPIN_NANOS = 30_000;

  /** Blocks a guest that waits for a reply. */
  @FunctionalInterface
  public interface Waiter {
    /** Returns at the event, or after {@code maxNanos}. */
    void await(BooleanSupplier hasHappened, long maxNanos);
  }

  private final String id;
  private final JobSpec spec;
  private final Meter meter;
  private final HandlerThreads handlers;
  private final Runnable wake;
  private final Waiter waiter;
  private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
  private volatile @Nullable CallBroker broker;
  private volatile boolean hasEnded;

  /**
   * Whether the guest has already waited in vain for what it is owed. Only its thread uses this.
   */
  private boolean hasSpun;

  private final Runnable beforeEffects;

  public GuestCalls(
      String id,
      JobSpec spec,
      Meter meter,
      HandlerThreads handlers,
      Runnable beforeEffects,
      Runnable wake,
      Waiter waiter) {
    this.id = id;
    this.spec = spec;
    this.meter = meter;
    this.handlers = handlers;
    this.wake = wake;
    this.beforeEffects = beforeEffects;
    this.waiter = waiter;
  }

  public boolean hasReply() {
    CallBroker current = broker;
    return current != null && current.hasReply();
  }

  /** Whether a reply has come, or comes within a moment. */
  public boolean replyIsImminent() {
    CallBroker current = broker;
    if (current == null || !current.isOwedReplies()) {
      return false;
    }
    if (!hasSpun && !current.hasReply()) {
      meter.spinUntil(current::hasReply, SPIN_NANOS);
    }
    hasSpun = !current.hasReply();
    return !hasSpun;
  }

  public List<HostCall> close() {
    hasEnded = true;
    CallBroker current = broker;
    if (current == null) {
      return List.of();
    }
    List<HostCall> calls = current.close();
    if (cancellation.getNumberOfDependents() == 0) {
      cancellation.complete(null);
    } else {
      // Not in the tenant's share of the threads, all of which may be waiting for just this.
      if (!onHandlerThread("", () -> cancellation.complete(null))) {
        cancellation.complete(null);
      }
    }
    return calls;
  }

  @Override
  public List<String> functionNames() {
    return spec.grants().bindings().functionNames();
  }

  @Override
  public List<String> callersFunctionNames() {
    return List.copyOf(spec.grants().bindings().callersTools().keySet());
  }

  /** Goes on from where a suspended call's host calls had got to. */
  public void resume(Resumption resumption) {
    broker().resume(resumption);
  }

  /** What the caller is to answer, if that is all that the guest is owed. Otherwise it is empty. */
  public List<PendingCall> pendingIfThatIsAll() {
    CallBroker current = broker;
    return current == null ? List.of() : current.pendingIfThatIsAll();
  }

  /** The number of the guest's next host call. */
  public int nextNumber() {
    return broker().nextNumber();
  }

  @Override
  public int start(Value request) {
    hasSpun = false;
    return broker().start(request);
  }

  private CallBroker broker() {
    CallBroker current = broker;
    if (current == null) {
      Grants grants = spec.grants();
      current =
          new CallBroker(
              grants.bindings(),
              grants.interceptors(),
              this,
              new CallBroker.Surroundings(
                  this::onHandlerThread,
                  meter.account(),
                  grants.application().mapping(),
                  beforeEffects,
                  this::onReply));
      broker = current;
    }
    return current;
  }

  @Override
  public @Nullable String takeReply() {
    CallBroker current = broker;
    return current == null ? null : current.takeReply();
  }

  @Override
  public @Nullable String takeImminentReply() {
    return replyIsImminent() ? takeReply() : null;
  }

  @Override
  public void awaitReply(long maxNanos) {
    if (replyIsImminent()) {
      return;
    }
    // A live stack cannot be suspended, so a wait that only the caller could end fails at once.
    BooleanSupplier isInVain =
        () -> maxNanos >= meter.nanosLeft() && !pendingIfThatIsAll().isEmpty();
    waiter.await(() -> hasReply() || isInVain.getAsBoolean(), maxNanos);
    if (isInVain.getAsBoolean()) {
      broker().refuseToBlock();
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String tenant() {
    return spec.tenant();
  }

  @Override
  public Optional<String> user() {
    return Optional.ofNullable(spec.owner().user());
  }

  @Override
  public Instant deadline() {
    return Instant.now().plusNanos(meter.nanosLeft());
  }

  @Override
  public Limits limits() {
    return spec.limits();
  }

  @Override
  public Map<String, Object> attributes() {
    return spec.grants().attributes();
  }

  @Override
  public boolean isCancelled() {
    return hasEnded;
  }

  @Override
  public CompletionStage<Void> cancellation() {
    return cancellation.minimalCompletionStage();
  }

  @Override
  public MemoryHold reserveMemory(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("bytes must not be negative, but is " + bytes);
    }
    try {
      meter.account().reserve(bytes);
    } catch (Halt noRoom) {
      throw new RefusalException(String.valueOf(noRoom.getMessage()));
    }
    var held = new AtomicLong(bytes);
    return () -> meter.account().release(held.getAndSet(0));
  }

  private boolean onHandlerThread(Runnable work) {
    return onHandlerThread(tenant(), work);
  }

  private boolean onHandlerThread(String share, Runnable work) {
    Runnable inContext = spec.grants().application().context().apply(work);
    return handlers.execute(
        share,
        () -> {
          spec.grants().application().adoptThread();
          inContext.run();
        });
  }

  private void onReply() {
    meter.wakeSleeper();
    wake.run();
  }
}
