package dev.cloche.internal.pipeline;

import dev.cloche.GuestError;
import dev.cloche.Tier;
import dev.cloche.internal.call.CallIds;
import dev.cloche.internal.call.Report;
import dev.cloche.internal.job.JobSpec;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is behind an {@link dev.cloche.AuditRecord}. A listener may keep it, so it leads to no
 * guest's state.
 *
 * @param tier null if the job was refused
 * @param report null if it was refused, or has not ended
 */
public record AuditEntry(
    String id,
    Instant time,
    JobSpec job,
    @Nullable String parentId,
    @Nullable String action,
    @Nullable Tier tier,
    @Nullable Report report,
    @Nullable GuestError error) {

  static AuditEntry started(
      String id,
      Duration age,
      JobSpec job,
      @Nullable String parentId,
      @Nullable String action,
      Tier tier) {
    return new AuditEntry(id, Instant.now().minus(age), job, parentId, action, tier, null, null);
  }

  static AuditEntry ended(
      JobSpec job, @Nullable String parentId, @Nullable String action, Report report) {
    Instant submitted = Instant.now().minus(report.usage().wall());
    return new AuditEntry(
        report.id(),
        submitted,
        job,
        parentId,
        action,
        report.tier(),
        report,
        report.outcome().error());
  }

  static AuditEntry refused(JobSpec job, GuestError error) {
    return new AuditEntry(CallIds.next(), Instant.now(), job, null, null, null, null, error);
  }
}
