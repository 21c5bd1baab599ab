package dev.cloche.internal.call;

/** What a call has borrowed from its {@link Parent}. Each tier has its own kind. */
public interface Loan {
  /** What a call with no parent has. */
  Loan NONE = () -> {};

  /** Is called once, when the call has ended or been refused, and before its caller is told. */
  void giveBack();
}
