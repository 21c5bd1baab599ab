package dev.cloche;

import java.util.Optional;

/** A check of the application's own, made on the caller's thread before a job runs. */
@FunctionalInterface
public interface Rule {
  /**
   * Returns why the job may not run, or nothing. The reason becomes an {@link InvalidJobException}.
   */
  Optional<String> objection(Job job);
}
