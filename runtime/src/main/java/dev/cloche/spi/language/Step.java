package dev.cloche.spi.language;

import dev.cloche.spi.call.Outcome;

/** Why a {@link Guest} gave control back. */
public sealed interface Step {
  /** The program has run to its end or raised an error, and its interpreter could run another. */
  record Finished(Outcome outcome) implements Step {}

  /** The guest has nothing to do until a host call's reply, or its next timer in {@code nanos}. */
  record Waiting(long nanos) implements Step {
    /** There is no timer. */
    public static final long FOREVER = Long.MAX_VALUE;
  }
}
