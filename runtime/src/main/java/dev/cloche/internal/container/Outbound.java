package dev.cloche.internal.container;

import static java.util.Objects.requireNonNull;

import dev.cloche.HostCall;
import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.internal.call.GuestCalls;
import dev.cloche.internal.call.Meter;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.value.ValueReader;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Takes a container's HTTP requests to the job's {@code fetch} binding. They are host calls like an
 * isolate's, with the same grants, interceptors, limit and record, but come from many threads.
 */
final class Outbound {
  static final String FETCH = "fetch";

  /** The binding's own caps and the memory budget bound a body, which is no value of the job's. */
  private static final long MAX_BODY_BYTES = 1 << 30;

  private final Meter meter;
  private final GuestCalls calls;
  private final Map<Integer, CompletableFuture<Map<?, ?>>> waiting = new HashMap<>();
  private int startedCount;
  private boolean closed;

  Outbound(String id, JobSpec job, Meter meter, HandlerThreads handlers) {
    this.meter = meter;
    JobSpec roomy = job.with(job.limits().valueBytes(MAX_BODY_BYTES));
    calls = new GuestCalls(id, roomy, meter, handlers, () -> {}, this::takeReplies, meter::await);
  }

  static boolean isGrantedTo(JobSpec job) {
    return job.grants().bindings().functionNames().contains(FETCH);
  }

  /** Blocks until there is an answer. */
  Map<?, ?> fetch(Map<?, ?> request) {
    Map<String, Object> call = new LinkedHashMap<>();
    call.put("name", FETCH);
    call.put("args", List.of(request));
    Map<?, ?> reply =
        start(Value.of(call, MAX_BODY_BYTES))
            .completeOnTimeout(Map.of(), meter.nanosLeft(), TimeUnit.NANOSECONDS)
            .join();
    if (reply.get("value") instanceof Map<?, ?> response) {
      return response;
    }
    throw new RefusalException(
        reply.get("error") instanceof Map<?, ?> error
            ? String.valueOf(error.get("message"))
            : "The request got no answer.");
  }

  synchronized List<HostCall> close() {
    closed = true;
    waiting.values().forEach(reply -> reply.complete(Map.of()));
    return calls.close();
  }

  private synchronized CompletableFuture<Map<?, ?>> start(Value call) {
    if (closed) {
      throw new RefusalException("The call has ended.");
    }
    try {
      var reply = new CompletableFuture<Map<?, ?>>();
      // Ids count from zero. A quick refusal is delivered on this thread, before `start` returns.
      waiting.put(startedCount, reply);
      calls.start(call);
      startedCount++;
      return reply;
    } catch (Halt limit) {
      meter.stop(limit);
      throw new RefusalException(String.valueOf(limit.getMessage()));
    }
  }

  private synchronized void takeReplies() {
    String text;
    while (!closed && (text = calls.takeReply()) != null) {
      Map<?, ?> reply = (Map<?, ?>) requireNonNull(ValueReader.read(text));
      requireNonNull(waiting.remove((Integer) reply.get("id"))).complete(reply);
    }
  }

  MemoryHold reserveMemory(long bytes) {
    return calls.reserveMemory(bytes);
  }
}
