package dev.cloche.internal.pipeline;

import dev.cloche.internal.call.Report;
import dev.cloche.internal.job.Grants;

/**
 * One call's {@link dev.cloche.CallObserver.Observation}, in the terms of this package. Only {@link
 * #around} may throw.
 */
public interface Watch {
  /** Returns the grants with its context and its interceptor outermost. */
  Grants around(Grants grants);

  void fellBack();

  void ended(Report report);

  void refused(RuntimeException refusal);
}
