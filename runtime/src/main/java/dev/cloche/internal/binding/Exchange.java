package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.CallContext;
import dev.cloche.HostCall;
import dev.cloche.Interceptor;
import dev.cloche.RefusalException;
import dev.cloche.internal.value.ValueReader;
import dev.cloche.internal.value.ValueTooLargeException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One host call, from the guest's request to its reply. All its work is on handlers' threads. */
final class Exchange {
  private static final int MAX_NAME_CHARS = 130;
  private static final int MAX_MESSAGE_CHARS = 2000;

  final int id;

  private final CallBroker broker;
  private final long startNanos = System.nanoTime();
  private final List<Future<?>> stages = new ArrayList<>();
  private final Set<Thread> threads = new HashSet<>();
  private final String name;

  private @Nullable Value request;
  private boolean handlerHasStarted;
  private volatile @Nullable PendingCall pending;
  private @Nullable HostCall record;

  Exchange(int id, Value request, CallBroker broker) {
    this.id = id;
    this.request = request;
    this.broker = broker;
    String given = ValueReader.leadingName(request.text());
    name = given.substring(0, Math.min(given.length(), MAX_NAME_CHARS));
  }

  @SuppressWarnings(
      "FutureReturnValueIgnored") // The stage is followed, and its callback cannot fail.
  void begin() {
    onHandlerThread(this::dispatch)
        .whenComplete(
            (unused, failure) -> {
              if (failure != null) {
                fail(failure);
              }
            });
  }

  /** Whether it is for the caller to answer, once it has been checked. */
  boolean isCallers() {
    HostFunction function = broker.find(name);
    return function != null && function.isCallers();
  }

  /** What the caller is to answer, if nothing else is left to do. */
  synchronized @Nullable PendingCall pending() {
    return record == null ? pending : null;
  }

  /** Tells the guest that it cannot wait for the caller where it is. */
  void refuseToBlock() {
    reject(HostCall.Outcome.NOT_STARTED, "HostError", blockingAdvice(name));
  }

  static String blockingAdvice(String name) {
    return name
        + " may be answered days later, so the program must await it: at the top level, or in async functions that the top level awaits, with no thread running.";
  }

  /** Ends it now, if it has not ended, and returns what became of it. */
  HostCall abandon() {
    List<Future<?>> unfinished;
    synchronized (this) {
      if (record != null) {
        return record;
      }
      record =
          recordOf(
              pending != null
                  ? HostCall.Outcome.PENDING
                  : handlerHasStarted ? HostCall.Outcome.CANCELLED : HostCall.Outcome.NOT_STARTED);
      request = null;
      threads.forEach(Thread::interrupt);
      unfinished = List.copyOf(stages);
    }
    // Cancelling runs the application's callbacks.
    unfinished.forEach(stage -> broker.execute(() -> cancel(stage)));
    return record;
  }

  /** Returns null if the request was wrong, or else a stage that ends with the reply. */
  private @Nullable CompletableFuture<?> dispatch() {
    HostFunction function = broker.find(name);
    Value text = takeRequest();
    if (function == null) {
      String granted =
          broker.functionNames().isEmpty()
              ? "It has none."
              : "It has: " + String.join(", ", broker.functionNames()) + ".";
      reject(
          HostCall.Outcome.INVALID,
          "NotGranted",
          "The job was not granted " + name + ". " + granted);
      return null;
    }
    List<@Nullable Object> arguments;
    try {
      Map<?, ?> fields = (Map<?, ?>) requireNonNull(text.toJava());
      arguments =
          function.argumentsFrom(
              fields.get("args") instanceof List<?> list ? list : List.of(),
              fields.get("kwargs") instanceof Map<?, ?> map ? map : Map.of(),
              broker.surroundings.mapping());
    } catch (ValueException e) {
      reject(HostCall.Outcome.INVALID, "TypeError", name + " " + e.getMessage() + ".");
      return null;
    }
    if (!function.isCallers() || !broker.interceptors.isEmpty()) {
      broker.surroundings.beforeEffects().run();
    }
    var answer = new CompletableFuture<@Nullable Object>();
    settle(answer, () -> invoke(0, function, arguments));
    return answer.thenCompose(
        value ->
            isOnHandlerThread() ? completed(reply(value)) : onHandlerThread(() -> reply(value)));
  }

  /** Runs the interceptor at {@code position}, or after the last of them the handler. */
  private @Nullable Object invoke(
      int position, HostFunction function, List<@Nullable Object> arguments) throws Exception {
    if (position == broker.interceptors.size()) {
      synchronized (this) {
        if (record != null) {
          throw new CancellationException();
        }
        handlerHasStarted = true;
      }
      Object result = function.handler().handle(arguments, broker.context);
      return function.isCallers() ? defer(result) : result;
    }
    var invocation =
        new Interceptor.Invocation() {
          @Override
          public String name() {
            return name;
          }

          @Override
          public List<@Nullable Object> arguments() {
            return arguments;
          }

          @Override
          public CallContext context() {
            return broker.context;
          }

          @Override
          public CompletionStage<@Nullable Object> proceed() {
            return onHandlerThread(() -> invoke(position + 1, function, arguments));
          }
        };
    return requireNonNull(
        broker.interceptors.get(position).intercept(invocation), "an interceptor returned null");
  }

  /**
   * Returns a stage that never ends: the answer comes to a later call, which has no exchange for
   * it.
   */
  private CompletableFuture<Object> defer(@Nullable Object arguments) {
    pending =
        new PendingCall(
            UUID.randomUUID().toString(), id, name, Value.of(arguments, Long.MAX_VALUE));
    broker.defer();
    return new CompletableFuture<>();
  }

  private CompletableFuture<@Nullable Object> onHandlerThread(Callable<@Nullable Object> work) {
    var result = new CompletableFuture<@Nullable Object>();
    boolean hasThread =
        broker.execute(
            () -> {
              if (!enter()) {
                result.cancel(false);
                return;
              }
              try {
                settle(result, work);
              } finally {
                leave();
              }
            });
    if (!hasThread) {
      result.completeExceptionally(
          new RefusalException("The host has no thread to spare just now. Try again."));
    }
    return result;
  }

  /** Completes {@code result} with what the work returns, or with what its stage will. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private void settle(CompletableFuture<@Nullable Object> result, Callable<@Nullable Object> work) {
    try {
      Object value = work.call();
      if (value instanceof CompletionStage<?> stage) {
        if (stage instanceof Future<?> future) {
          cancelOnAbandon(future);
        }
        stage.whenComplete((later, failure) -> complete(result, later, failure));
      } else {
        result.complete(value);
      }
    } catch (Exception | Error e) {
      result.completeExceptionally(e);
    }
  }

  private static void complete(
      CompletableFuture<@Nullable Object> result,
      @Nullable Object value,
      @Nullable Throwable failure) {
    if (failure == null) {
      result.complete(value);
    } else {
      result.completeExceptionally(failure);
    }
  }

  private static CompletableFuture<@Nullable Object> completed(@Nullable Object value) {
    return CompletableFuture.completedFuture(value);
  }

  private @Nullable Object reply(@Nullable Object value) {
    try (var draft = new Draft(broker)) {
      Value answer =
          Value.of(
              value,
              broker.context.limits().valueBytes(),
              broker.surroundings.mapping()::toPlain,
              draft::growTo);
      end(HostCall.Outcome.OK, "value", answer);
    } catch (Halt overloaded) {
      rejectForLackOfRoom(HostCall.Outcome.OK);
    } catch (ValueTooLargeException e) {
      reject(
          HostCall.Outcome.FAILED,
          "HostError",
          "The answer of " + name + " " + e.getMessage() + ". Ask for less at a time.");
    }
    return null;
  }

  private void fail(Throwable failure) {
    Throwable cause = failure;
    while ((cause instanceof CompletionException || cause instanceof ExecutionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    if (cause instanceof RefusalException refusal) {
      reject(refusal.outcome(), "Refusal", String.valueOf(cause.getMessage()));
    } else if (cause instanceof Halt halt) {
      reject(HostCall.Outcome.NOT_STARTED, "HostError", String.valueOf(halt.getMessage()));
    } else if (!broker.context.isCancelled()) {
      System.getLogger("dev.cloche")
          .log(
              Level.WARNING,
              "The handler of " + name + " failed in call " + broker.context.id(),
              cause);
      reject(HostCall.Outcome.FAILED, "HostError", name + " failed on the host.");
    }
  }

  private void reject(HostCall.Outcome outcome, String errorName, String message) {
    end(outcome, "error", errorOf(errorName, message));
  }

  static Value errorOf(String errorName, String message) {
    String shortened = message.substring(0, Math.min(message.length(), MAX_MESSAGE_CHARS));
    return Value.of(new TreeMap<>(Map.of("name", errorName, "message", shortened)), Long.MAX_VALUE);
  }

  static String replyOf(int id, String key, Value value) {
    return "{\"id\":" + id + ",\"" + key + "\":" + value.text() + "}";
  }

  private void rejectForLackOfRoom(HostCall.Outcome outcome) {
    reject(
        outcome,
        "HostError",
        "The host has no memory to spare for the answer. Try again, or ask for less.");
  }

  private void end(HostCall.Outcome outcome, String key, Value value) {
    String reply = replyOf(id, key, value);
    if (!broker.hasRoomFor(reply)) {
      rejectForLackOfRoom(outcome);
      return;
    }
    synchronized (this) {
      if (record != null) {
        return;
      }
      record = recordOf(outcome);
      stages.clear();
    }
    broker.deliver(reply, !isCallers());
  }

  private HostCall recordOf(HostCall.Outcome outcome) {
    return new HostCall(name, Duration.ofNanos(System.nanoTime() - startNanos), outcome);
  }

  private synchronized Value takeRequest() {
    Value taken = request;
    if (taken == null) {
      throw new CancellationException();
    }
    request = null;
    return taken;
  }

  private void cancelOnAbandon(Future<?> stage) {
    synchronized (this) {
      if (record == null) {
        stages.add(stage);
        return;
      }
    }
    cancel(stage);
  }

  private static void cancel(Future<?> stage) {
    try {
      stage.cancel(true);
    } catch (UnsupportedOperationException ignored) {
      // A minimal stage cannot be cancelled. Its answer is dropped when it comes.
    }
  }

  private synchronized boolean isOnHandlerThread() {
    return threads.contains(Thread.currentThread());
  }

  private synchronized boolean enter() {
    return record == null && threads.add(Thread.currentThread());
  }

  /** No interrupt meant for this exchange may reach the thread's next one. */
  private synchronized void leave() {
    threads.remove(Thread.currentThread());
    Thread.interrupted();
  }
}
