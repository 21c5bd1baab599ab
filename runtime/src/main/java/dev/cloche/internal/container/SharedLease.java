package dev.cloche.internal.container;

import dev.cloche.EndedException;
import dev.cloche.Summary;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.container.Directory;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * This JVM's hold on a workspace that others may serve too. Its lifetime is in the {@link
 * Directory}, and the hold lasts until the container or the sandbox ends.
 */
final class SharedLease extends WorkspaceLease {
  private final Directory directory;

  /** Only the thread that sweeps uses this. */
  private long reportedNanos = System.nanoTime() - TimeUnit.DAYS.toNanos(1);

  SharedLease(
      Facilities facilities, Directory directory, Directory.Listing listing, JobSpec settings) {
    super(
        listing.id(),
        facilities,
        settings,
        listing.image(),
        new Terms(new Lifetime(Lifetime.UNLIMITED, Lifetime.UNLIMITED)),
        listing.longest());
    this.directory = directory;
  }

  static Summary summaryOf(Directory.Listing listing) {
    return new Terms(new Lifetime(listing.idleTimeout(), listing.maxLifetime()), listing.metadata())
        .summary(
            listing.id(),
            null,
            true,
            listing.created(),
            Collections.min(
                List.of(
                    listing.created().plus(listing.maxLifetime()),
                    listing.used().plus(listing.idleTimeout()))));
  }

  @Override
  public Summary summary() {
    checkOpen();
    return summaryOf(
        directory.find(id()).orElseThrow(() -> new EndedException("the container has ended")));
  }

  @Override
  public void extend(Lifetime lifetime) {
    checkOpen();
    checkWithinLongest(lifetime);
    directory.extend(id(), lifetime.idle(), lifetime.max());
  }

  @Override
  public void closeAndWait() {
    if (isOpen() && directory.remove(id())) {
      recordClosing(facilities.log(), settings, id(), "The container was closed.");
    }
    super.closeAndWait();
  }

  @Override
  void dispose(Container container, String message) {
    container.leave();
  }

  /** Tells the other JVMs of any use, at most once in an interval. */
  void reportUse(Duration interval) {
    long now = System.nanoTime();
    if (now - reportedNanos >= interval.toNanos() && isUsedSince(reportedNanos)) {
      directory.touch(id());
      reportedNanos = now;
    }
  }
}
