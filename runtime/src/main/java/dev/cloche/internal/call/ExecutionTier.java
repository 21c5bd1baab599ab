package dev.cloche.internal.call;

import dev.cloche.Tier;

/** A place where calls run: isolates, or containers. */
public interface ExecutionTier {
  /** Takes over when a call has ended in a tier. */
  interface Sequel {
    /** Is called once, on one of the tier's threads, which by then holds nothing for the call. */
    void accept(Ending ending);

    /** Is called before each effect outside an isolate, on any thread. It may block, or halt. */
    void beforeEffect(Tier tier);

    /** Whether that may run the application's code, which can block. */
    boolean mayBlock();
  }

  /** Starts a call, or throws to refuse it. A call that is refused has had no effect. */
  void start(Call call, Loan loan, Sequel sequel);
}
