package dev.cloche.opentelemetry;

import dev.cloche.CallObserver;
import dev.cloche.GuestError;
import dev.cloche.Interceptor;
import dev.cloche.Job;
import dev.cloche.Result;
import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Makes a span for each call, under the caller's current one. Its children are the call's host
 * calls, and its second run in a container. Spans that a handler makes are its host call's.
 *
 * <pre>{@code
 * Sandbox sandbox = Sandbox.builder().observe(Tracing.with(openTelemetry)).build();
 * }</pre>
 *
 * <p>A span has no code, input, output or error message, since those may hold users' data.
 */
public final class Tracing implements CallObserver {
  private static final String ERROR_TYPE = "error.type";

  private final Tracer tracer;

  private Tracing(Tracer tracer) {
    this.tracer = tracer;
  }

  /** Returns an observer that reports to an instance of OpenTelemetry. */
  public static Tracing with(OpenTelemetry openTelemetry) {
    return new Tracing(openTelemetry.getTracer("dev.cloche"));
  }

  @Override
  public Observation start(Job job) {
    Span span =
        tracer
            .spanBuilder("cloche.call")
            .setAttribute("cloche.language", job.language())
            .setAttribute("cloche.tenant", job.tenant())
            .startSpan();
    return new TracedCall(Context.current().with(span));
  }

  private static void end(Span span, @Nullable String errorType) {
    if (errorType != null) {
      span.setStatus(StatusCode.ERROR).setAttribute(ERROR_TYPE, errorType);
    }
    span.end();
  }

  private static @Nullable String typeOf(@Nullable Throwable failure) {
    Throwable cause = failure instanceof CompletionException ? failure.getCause() : failure;
    return cause == null ? null : cause.getClass().getName();
  }

  private final class TracedCall implements Observation {
    private final Context call;
    private final Set<Span> unanswered = ConcurrentHashMap.newKeySet();

    /** The call's, or once it has fallen back that of its second run. */
    private volatile Context current;

    TracedCall(Context call) {
      this.call = call;
      current = call;
    }

    @Override
    public Runnable inContext(Runnable work) {
      // A thread that hands a host call on has that call's span. Any other's is not this call's.
      return (unanswered.contains(Span.current()) ? Context.current() : current).wrap(work);
    }

    @Override
    public CompletionStage<?> hostCall(Interceptor.Invocation invocation) {
      Span span =
          tracer
              .spanBuilder("cloche.host_call " + invocation.name())
              .setParent(current)
              .setAttribute("cloche.function", invocation.name())
              .startSpan();
      unanswered.add(span);
      try {
        return current
            .with(span)
            .wrapSupplier(invocation::proceed)
            .get()
            .whenComplete((answer, failure) -> endHostCall(span, typeOf(failure)));
      } catch (RuntimeException e) {
        endHostCall(span, typeOf(e));
        throw e;
      }
    }

    @Override
    public void fellBack() {
      current = call.with(tracer.spanBuilder("cloche.fallback").setParent(call).startSpan());
    }

    @Override
    public void ended(Result result) {
      // Not the error's name, which the guest chooses.
      String errorType = result.error().isPresent() ? result.status().toString() : null;
      unanswered.forEach(span -> endHostCall(span, "abandoned"));
      if (!current.equals(call)) {
        end(Span.fromContext(current), errorType);
      }
      Span span =
          Span.fromContext(call)
              .setAttribute("cloche.call.id", result.id())
              .setAttribute("cloche.status", result.status().toString())
              .setAttribute("cloche.tier", result.tier().toString())
              .setAttribute("cloche.fuel", result.usage().fuel())
              .setAttribute("cloche.memory_bytes", result.usage().memoryBytes());
      result
          .error()
          .map(GuestError::limit)
          .ifPresent(limit -> span.setAttribute("cloche.limit", limit.toString()));
      end(span, errorType);
    }

    @Override
    public void refused(RuntimeException refusal) {
      end(Span.fromContext(call), typeOf(refusal));
    }

    private void endHostCall(Span span, @Nullable String errorType) {
      if (unanswered.remove(span)) {
        end(span, errorType);
      }
    }
  }
}
