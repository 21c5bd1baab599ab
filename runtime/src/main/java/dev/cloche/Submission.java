package dev.cloche;

import dev.cloche.internal.call.Call;
import dev.cloche.spi.call.Halt;
import java.util.concurrent.CompletableFuture;

/**
 * A call that has been accepted. Whatever completes it early stops the guest: {@link #cancel},
 * {@link #orTimeout} and their kin. {@link #stop} does too, and keeps the result. A timeout on a
 * dependent stage stops nothing. Dependent stages run on one of the sandbox's threads unless they
 * name an executor.
 */
public final class Submission extends CompletableFuture<Result> {
  private final Call call;

  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  private Submission(Call call) {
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

  /** For a call that is of no use once nobody waits for it. */
  @SuppressWarnings("FutureReturnValueIgnored") // The callback cannot fail.
  static Submission owning(Call call) {
    var submission = new Submission(call);
    submission.whenComplete(
        (result, failure) -> {
          if (!call.report().isDone()) {
            submission.stop();
          }
        });
    return submission;
  }

  /** For a process that goes on when a wait for it ends. */
  static Submission watching(Call call) {
    return new Submission(call);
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
