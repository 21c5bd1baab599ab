package dev.cloche.spi;

/** Why a {@link Guest} gave control back. */
public sealed interface Step {
  /** The call is over. */
  record Finished(Outcome outcome) implements Step {}

  /** The guest has nothing to do until a host call's reply, or its next timer in {@code nanos}. */
  record Waiting(long nanos) implements Step {
    /** There is no timer. */
    public static final long FOREVER = Long.MAX_VALUE;
  }
}
