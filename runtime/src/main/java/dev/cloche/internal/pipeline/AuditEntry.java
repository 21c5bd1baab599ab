package dev.cloche.internal.pipeline;

import dev.cloche.GuestError;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.job.JobSpec;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is behind an {@link dev.cloche.AuditRecord}. A listener may keep it, so it leads to no
 * guest's state.
 *
 * @param report null if the job was refused
 */
public record AuditEntry(
    String id,
    Instant time,
    JobSpec job,
    @Nullable String parentId,
    @Nullable String action,
    @Nullable Report report,
    @Nullable GuestError error) {

  static AuditEntry of(
      JobSpec job, @Nullable String parentId, @Nullable String action, Report report) {
    Instant submitted = Instant.now().minus(report.usage().wall());
    return new AuditEntry(
        report.id(), submitted, job, parentId, action, report, report.outcome().error());
  }
}
