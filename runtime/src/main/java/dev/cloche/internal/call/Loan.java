package dev.cloche.internal.call;

import dev.cloche.spi.call.Halt;

/** What a call has borrowed from its {@link Parent}. Each tier has its own kind. */
public interface Loan {
  /** What a call with no parent has. */
  Loan NONE = () -> {};

  /**
   * Is called before the call first acts outside its isolate. It may end the call with a {@link
   * Halt}.
   */
  default void beforeEffect() {}

  /** Whether {@link #settle} may wait for a store. */
  default boolean mayBlock() {
    return false;
  }

  /** Makes lasting what the call has changed, and returns its ending as that leaves it. */
  default Ending settle(Ending ending) {
    return ending;
  }

  /** Is called once, when the call has ended or been refused, and before its caller is told. */
  void giveBack();
}
