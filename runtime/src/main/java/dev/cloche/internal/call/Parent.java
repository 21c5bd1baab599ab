package dev.cloche.internal.call;

import dev.cloche.Tier;
import dev.cloche.internal.job.JobSpec;
import org.jspecify.annotations.Nullable;

/** A session, prepared program or workspace, as the calls that are made in it see it. */
public interface Parent {
  /** Its id, for the audit records of its calls. */
  String id();

  /** What it is, such as "session". */
  String kind();

  /** Where its state is, and so where its calls run. */
  Tier tier();

  /** What the audit records of its calls name as their action, if anything. */
  default @Nullable String action() {
    return null;
  }

  /** The job as it would run here, such as with the parent's tenant and user. */
  default JobSpec adopt(JobSpec job) {
    return job;
  }

  /** Lends a call what it needs, or throws to refuse it. */
  Loan lend(Call call);
}
