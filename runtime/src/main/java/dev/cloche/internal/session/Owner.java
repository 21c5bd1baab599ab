package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.JobSpec;
import org.jspecify.annotations.Nullable;

/** The tenant and end user that something belongs to. */
public record Owner(String tenant, @Nullable String user) {
  /** Whom a job belongs to. */
  public static Owner of(JobSpec spec) {
    return new Owner(spec.tenant, spec.user);
  }

  /** Returns a copy of a job that runs as this owner. It must not name another. */
  public JobSpec adopt(JobSpec spec) {
    if (spec.namesTenant && !spec.tenant.equals(tenant)) {
      throw new InvalidJobException("tenant", "is not the owner's");
    }
    if (spec.user != null && !spec.user.equals(user)) {
      throw new InvalidJobException("user", "is not the owner's");
    }
    JobSpec copy = spec.copy();
    copy.tenant = tenant;
    copy.user = user;
    return copy;
  }
}
