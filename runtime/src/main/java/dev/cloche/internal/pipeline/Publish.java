package dev.cloche.internal.pipeline;

import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.schedule.Spin;
import dev.cloche.spi.call.Halt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;

/** Hands a call's report from the thread that ran it to its caller. */
public final class Publish {
  /** Most calls end sooner than a parked thread can be woken. */
  private static final long SPIN_NANOS = 400_000;

  private final BooleanSupplier areProcessorsWanted;

  /** Takes what tells a caller not to spin. */
  public Publish(BooleanSupplier areProcessorsWanted) {
    this.areProcessorsWanted = areProcessorsWanted;
  }

  void complete(Call call, Ending ending) {
    Throwable failure = ending.listenerFailure();
    if (failure == null) {
      call.report().complete(ending.report());
    } else {
      call.report().completeExceptionally(failure);
    }
  }

  Report await(Call call) {
    CompletableFuture<Report> report = call.report();
    Spin.until(() -> report.isDone() || areProcessorsWanted.getAsBoolean(), SPIN_NANOS);
    try {
      try {
        return report.get();
      } catch (InterruptedException e) {
        call.stop(Halt.cancelled());
        Thread.currentThread().interrupt();
        return report.join();
      }
    } catch (ExecutionException | CompletionException e) {
      throw e.getCause() instanceof RuntimeException fromListener
          ? fromListener
          : new CompletionException(e.getCause());
    }
  }
}
