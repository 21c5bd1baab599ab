package dev.cloche.internal.container;

import dev.cloche.internal.job.JobSpec;
import java.util.function.Function;

/** Takes the audit records of what is done in a workspace, other than its jobs. */
public interface ActionLog {
  /**
   * One such thing.
   *
   * @param settings the job that the workspace was opened with
   * @param subject what it is done to, or why
   * @param isOver whether it has happened already, so that it cannot be refused
   */
  record Action(
      JobSpec settings, String workspaceId, String name, String subject, boolean isOver) {}

  /** Does some work, which is given its record's id, and records how that ended. */
  <T> T recording(Action action, Function<String, T> work);
}
