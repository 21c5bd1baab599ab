package dev.cloche.internal.call;

import dev.cloche.CallContext;
import dev.cloche.HostCall;
import dev.cloche.Interceptor;
import dev.cloche.Limits;
import dev.cloche.internal.binding.CallBroker;
import dev.cloche.internal.schedule.Spin;
import dev.cloche.spi.HostCalls;
import dev.cloche.spi.Value;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A call's bindings as its guest reaches them, and the call as its handlers see it. */
public final class GuestCalls implements HostCalls, CallContext {
  /** A quick handler answers sooner than a guest can give its thread up and get one again. */
  private static final long SPIN_NANOS = 30_000;

  private final String id;
  private final JobSpec spec;
  private final Meter meter;
  private final Engine engine;
  private final Runnable wake;
  private final LongConsumer slept;
  private final CompletableFuture<Void> cancellation = new CompletableFuture<>();
  private volatile @Nullable CallBroker broker;
  private volatile boolean hasEnded;

  public GuestCalls(
      String id, JobSpec spec, Meter meter, Engine engine, Runnable wake, LongConsumer slept) {
    this.id = id;
    this.spec = spec;
    this.meter = meter;
    this.engine = engine;
    this.wake = wake;
    this.slept = slept;
  }

  boolean hasReply() {
    CallBroker current = broker;
    return current != null && current.hasReply();
  }

  /** Whether a reply has come, or comes within a moment. */
  boolean replyIsImminent() {
    CallBroker current = broker;
    if (current == null || !current.isOwedReplies()) {
      return false;
    }
    Spin.until(() -> current.hasReply() || engine.scheduler.isContended(), SPIN_NANOS);
    return current.hasReply();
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
      engine.handlers.execute("", () -> cancellation.complete(null));
    }
    return calls;
  }

  @Override
  public List<String> functionNames() {
    return spec.bindings.functionNames();
  }

  @Override
  public int start(Value request) {
    CallBroker current = broker;
    if (current == null) {
      List<Interceptor> interceptors =
          Stream.concat(engine.interceptors.stream(), spec.interceptors.stream()).toList();
      current =
          new CallBroker(
              spec.bindings,
              interceptors,
              this,
              engine.handlers,
              engine.slots.budget(),
              this::onReply);
      broker = current;
    }
    return current.start(request);
  }

  @Override
  public @Nullable String takeReply() {
    CallBroker current = broker;
    return current == null ? null : current.takeReply();
  }

  @Override
  public void awaitReply(long maxNanos) {
    if (!replyIsImminent()) {
      meter.await(this::hasReply, maxNanos);
      if (!hasReply()) {
        slept.accept(maxNanos);
      }
    }
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public String tenant() {
    return spec.tenant;
  }

  @Override
  public Optional<String> user() {
    return Optional.ofNullable(spec.user);
  }

  @Override
  public Instant deadline() {
    return Instant.now().plusNanos(meter.nanosLeft());
  }

  @Override
  public Limits limits() {
    return spec.limits;
  }

  @Override
  public Map<String, Object> attributes() {
    return spec.attributes;
  }

  @Override
  public boolean isCancelled() {
    return hasEnded;
  }

  @Override
  public CompletionStage<Void> cancellation() {
    return cancellation.minimalCompletionStage();
  }

  private void onReply() {
    meter.wakeSleeper();
    wake.run();
  }
}
