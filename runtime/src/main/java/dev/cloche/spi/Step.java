package dev.cloche.spi;

/** Why a {@link Guest} gave control back. */
public sealed interface Step {
  /** The call is over. */
  record Finished(Outcome outcome) implements Step {}

  /** The guest has nothing to do until its next timer, which is due in {@code nanos}. */
  record Waiting(long nanos) implements Step {}
}
