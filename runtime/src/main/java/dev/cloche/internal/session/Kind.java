package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.spi.store.Entry;

/** What differs between sessions and prepared programs, wherever they are kept. */
enum Kind {
  SESSION("session", Entry.Kind.SESSION),
  PROGRAM("prepared program", Entry.Kind.PROGRAM);

  final String title;
  final Entry.Kind stored;

  Kind(String title, Entry.Kind stored) {
    this.title = title;
    this.stored = stored;
  }

  /** A program's calls may be made for any of its tenant's users. */
  JobSpec adopt(JobSpec job, Owner owner) {
    if (this == SESSION) {
      return job.with(job.identity().adoptedBy(owner));
    }
    if (!job.tenant().equals(owner.tenant())) {
      throw new InvalidJobException("tenant", "and language must be those of the prepared program");
    }
    return job;
  }
}
