package dev.cloche;

import dev.cloche.internal.call.Running;
import dev.cloche.spi.Halt;
import java.util.concurrent.CompletableFuture;

/**
 * A call that has been accepted. Cancelling it stops the guest; {@link #stop} does too, and keeps
 * the result. Dependent stages run on one of the sandbox's threads unless they name an executor.
 */
public final class Submission extends CompletableFuture<Result> {
  private final Running call;

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  Submission(Running call) {
    this.call = call;
    call.report()
        .whenComplete(
            (report, failure) -> {
              if (failure == null) {
                complete(new Result(report));
              } else {
                completeExceptionally(failure);
              }
            });
  }

  /** Returns the id that the result will have. */
  public String id() {
    return call.id();
  }

  /** Ends the call as {@link Status#CANCELLED}, with its output so far, unless it has ended. */
  public void stop() {
    call.stop(Halt.cancelled());
  }

  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    boolean cancelled = super.cancel(mayInterruptIfRunning);
    stop();
    return cancelled;
  }
}
