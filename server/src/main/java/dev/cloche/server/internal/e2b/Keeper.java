package dev.cloche.server.internal.e2b;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Session;
import dev.cloche.SessionBusyException;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Resources;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * The durable session that holds a sandbox's record and files. Its requests are the functions of
 * keeper.py.
 */
record Keeper(Session session, Limits limits) {
  static final String SOURCE = Resources.text(Keeper.class, "keeper.py");

  private static final Duration PATIENCE = Duration.ofSeconds(30);
  private static final long MIN_PAUSE_NANOS = 10_000_000;
  private static final long MAX_PAUSE_NANOS = 5_000_000_000L;

  /** Runs a job once its session is free, as E2B queues what arrives at once. */
  static <T> T inTurn(Duration patience, Supplier<T> call) {
    long start = System.nanoTime();
    // Each refusal is an audit record, so a long wait asks seldom.
    for (;
        ;
        LockSupport.parkNanos(
            Math.min(MIN_PAUSE_NANOS + (System.nanoTime() - start) / 10, MAX_PAUSE_NANOS))) {
      try {
        return call.get();
      } catch (SessionBusyException busy) {
        if (System.nanoTime() - start > patience.toNanos()
            || Thread.currentThread().isInterrupted()) {
          throw busy;
        }
      }
    }
  }

  /** Throws what a helper's failure means to the client. */
  @CanIgnoreReturnValue
  static Result checked(Result result) {
    GuestError error = result.error().orElse(null);
    if (error == null) {
      return result;
    }
    int status =
        switch (result.status()) {
          case OVERLOADED -> 429;
          case LIMIT_EXCEEDED -> error.limit() == Limit.FILES ? 507 : 400;
          default -> error.name().equals("FileNotFoundError") ? 404 : 400;
        };
    throw new Problem(status, error.message());
  }

  @CanIgnoreReturnValue
  Result ask(String request, Object... arguments) {
    return ask(job -> job, request, arguments);
  }

  @CanIgnoreReturnValue
  Result ask(UnaryOperator<Job> settings, String request, Object... arguments) {
    Job job =
        settings.apply(Job.python(request + "(*inputs)").input(List.of(arguments)).limits(limits));
    return checked(inTurn(PATIENCE, () -> session.run(job)));
  }

  Fields askForFields(String request, Object... arguments) {
    return Fields.parse(ask(request, arguments).valueJson());
  }
}
