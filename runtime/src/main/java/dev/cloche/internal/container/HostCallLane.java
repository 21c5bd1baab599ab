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
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes a container's requests to its job's bindings. They are host calls like an isolate's, with
 * the same grants, interceptors, limit and record, but come from many threads.
 */
final class HostCallLane {
  static final String FETCH = "fetch";

  /** The binding's own caps and the memory budget bound a body, which is no value of the job's. */
  private static final long MAX_BODY_BYTES = 1 << 30;

  private static final Pattern REPLY_ID = Pattern.compile("\\{\"id\":(\\d+)");

  private final Meter meter;
  private final GuestCalls calls;
  private final AtomicLong callsOfTheJob;
  private final Map<Integer, CompletableFuture<String>> waiting = new HashMap<>();
  private int startedCount;
  private boolean closed;

  /** A job's lanes share one count of its host calls. */
  HostCallLane(
      String id, JobSpec job, Meter meter, HandlerThreads handlers, AtomicLong callsOfTheJob) {
    this.meter = meter;
    this.callsOfTheJob = callsOfTheJob;
    calls = new GuestCalls(id, job, meter, handlers, () -> {}, this::takeReplies, meter::await);
  }

  /** For what the proxy receives. */
  static HostCallLane forHttp(
      String id, JobSpec job, Meter meter, HandlerThreads handlers, AtomicLong callsOfTheJob) {
    return new HostCallLane(
        id, job.with(job.limits().valueBytes(MAX_BODY_BYTES)), meter, handlers, callsOfTheJob);
  }

  static boolean hasFetch(JobSpec job) {
    return job.grants().bindings().functionNames().contains(FETCH);
  }

  /** Blocks until there is an answer. */
  Map<?, ?> fetch(Map<?, ?> request) {
    Map<String, Object> call = new LinkedHashMap<>();
    call.put("name", FETCH);
    call.put("args", List.of(request));
    String text =
        start(Value.of(call, MAX_BODY_BYTES))
            .completeOnTimeout("{}", meter.nanosLeft(), TimeUnit.NANOSECONDS)
            .join();
    Map<?, ?> reply = (Map<?, ?>) requireNonNull(ValueReader.read(text));
    if (reply.get("value") instanceof Map<?, ?> response) {
      return response;
    }
    throw new RefusalException(
        reply.get("error") instanceof Map<?, ?> error
            ? String.valueOf(error.get("message"))
            : "The request got no answer.");
  }

  /** Returns the reply to come, which is an empty object if the call ends first. */
  synchronized CompletableFuture<String> start(Value call) {
    if (closed) {
      throw new RefusalException("The call has ended.");
    }
    try {
      if (callsOfTheJob.incrementAndGet() > calls.limits().hostCalls()) {
        throw Halt.tooManyHostCalls(calls.limits().hostCalls());
      }
      var reply = new CompletableFuture<String>();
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

  MemoryHold reserveMemory(long bytes) {
    return calls.reserveMemory(bytes);
  }

  synchronized List<HostCall> close() {
    closed = true;
    waiting.values().forEach(reply -> reply.complete("{}"));
    return calls.close();
  }

  private synchronized void takeReplies() {
    String reply;
    while (!closed && (reply = calls.takeReply()) != null) {
      Matcher id = REPLY_ID.matcher(reply);
      if (id.lookingAt()) {
        requireNonNull(waiting.remove(Integer.valueOf(id.group(1)))).complete(reply);
      }
    }
  }
}
