package dev.cloche.internal.call;

import dev.cloche.spi.Halt;
import java.util.concurrent.CompletableFuture;

/** A call that has been admitted, in either tier. */
public interface Running {
  /** The id of the call and its result. */
  String id();

  /** Completes once, and fails only with an exception from a listener. */
  CompletableFuture<Report> report();

  /** Ends the call from any thread, unless it has ended. */
  void stop(Halt reason);
}
