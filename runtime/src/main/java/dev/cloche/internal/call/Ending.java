package dev.cloche.internal.call;

import dev.cloche.spi.call.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * How a call ended in one tier.
 *
 * @param listenerFailure what a listener threw, which the caller gets in place of the report
 * @param hasStreamed whether the call gave output or took input that a second run would repeat
 */
public record Ending(Report report, @Nullable Throwable listenerFailure, boolean hasStreamed) {
  /**
   * Returns the ending of a call whose changes have not been kept. The caller gets any refusal in
   * place of a report.
   */
  public Ending undone(Outcome outcome, @Nullable RuntimeException refusal) {
    return new Ending(
        report.undone(outcome), listenerFailure == null ? refusal : listenerFailure, hasStreamed);
  }

  /** Returns this with one more sentence in its error's message. */
  public Ending noting(String sentence) {
    return new Ending(report.noting(sentence), listenerFailure, hasStreamed);
  }
}
