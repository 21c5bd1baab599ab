package dev.cloche.internal.container;

import dev.cloche.SandboxFullException;
import dev.cloche.Summary;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Page;
import dev.cloche.internal.registry.Terms;
import dev.cloche.spi.container.Directory;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;

/**
 * Opens, finds and expires the workspaces of a {@link Directory}. Every sandbox on it does the
 * same.
 */
final class SharedWorkspaces {
  private static final Duration SWEEP_INTERVAL = Duration.ofSeconds(1);
  private static final Duration LONGEST_REPORT_INTERVAL = Duration.ofSeconds(30);

  /** For a report of use to be made and to arrive, and for clocks that differ. */
  private static final Duration GRACE = Duration.ofSeconds(3);

  private final Facilities facilities;
  private final Directory directory;
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Function<Directory.Listing, JobSpec> settingsOf;

  /** Takes what gives a workspace that was opened elsewhere its owner and its way out. */
  SharedWorkspaces(
      Facilities facilities, Directory directory, Function<Directory.Listing, JobSpec> settingsOf) {
    this.facilities = facilities;
    this.directory = directory;
    this.settingsOf = settingsOf;
  }

  void open() {
    directory.onVisitor(listing -> hold(listing).awaitContainer());
    facilities.threads().execute(this::sweepUntilClosed);
  }

  void close() {
    closing.countDown();
  }

  WorkspaceLease start(Call opening, String image, Terms terms, Duration longest) {
    JobSpec job = opening.job();
    int cap = opening.quotas().maxContainers();
    if (directory.all().stream().filter(other -> other.tenant().equals(job.tenant())).count()
        >= cap) {
      throw new SandboxFullException("the tenant already has " + cap + " containers");
    }
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    var listing =
        new Directory.Listing(
            UUID.randomUUID().toString(),
            job.tenant(),
            job.owner().user(),
            image,
            job.inputs().files().home(),
            HostCallLane.hasFetch(job),
            terms.metadata(),
            now,
            now,
            terms.lifetime().idle(),
            terms.lifetime().max(),
            longest);
    var lease = new SharedLease(facilities, directory, listing, job);
    lease.begin(cap, settings -> directory.start(listing, settings));
    return lease;
  }

  Optional<WorkspaceLease> find(Owner owner, String id) {
    // Even a hold is checked, since another JVM may have closed the workspace a moment ago.
    return directory.find(id).filter(listing -> ownerOf(listing).equals(owner)).map(this::hold);
  }

  List<Summary> list(Page page) {
    return directory.all().stream()
        .filter(
            listing ->
                ownerOf(listing).equals(page.owner()) && listing.id().compareTo(page.after()) > 0)
        .sorted(Comparator.comparing(Directory.Listing::id))
        .limit(page.limit())
        .map(SharedLease::summaryOf)
        .toList();
  }

  private synchronized WorkspaceLease hold(Directory.Listing listing) {
    return heldAlready(listing)
        .orElseGet(
            () -> {
              var lease =
                  new SharedLease(facilities, directory, listing, settingsOf.apply(listing));
              lease.begin(Integer.MAX_VALUE, settings -> directory.attach(listing.id(), settings));
              return lease;
            });
  }

  private Optional<SharedLease> heldAlready(Directory.Listing listing) {
    return facilities
        .registry()
        .find(SharedLease.class, Lease.KIND, ownerOf(listing), listing.id());
  }

  private void sweepUntilClosed() {
    try {
      do {
        sweep();
      } while (!closing.await(SWEEP_INTERVAL.toMillis(), TimeUnit.MILLISECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void sweep() {
    attempt(() -> directory.all().forEach(listing -> attempt(() -> tend(listing))));
  }

  private void tend(Directory.Listing listing) {
    heldAlready(listing).ifPresent(lease -> lease.reportUse(reportIntervalOf(listing)));
    if (whyExpired(listing).isEmpty()) {
      return;
    }
    Optional<String> reason = directory.find(listing.id()).flatMap(SharedWorkspaces::whyExpired);
    if (reason.isPresent() && directory.remove(listing.id())) {
      WorkspaceLease.recordClosing(
          facilities.log(),
          settingsOf.apply(listing),
          listing.id(),
          "The container " + reason.get() + ".");
    }
  }

  private static Optional<String> whyExpired(Directory.Listing listing) {
    Instant now = Instant.now();
    var lifetime = new Lifetime(listing.idleTimeout(), listing.maxLifetime());
    if (now.isAfter(listing.created().plus(lifetime.max()))) {
      return Optional.of(lifetime.tooOld());
    }
    Duration allowed = lifetime.idle().plus(reportIntervalOf(listing)).plus(GRACE);
    return now.isAfter(listing.used().plus(allowed))
        ? Optional.of(lifetime.tooIdle())
        : Optional.empty();
  }

  private static Duration reportIntervalOf(Directory.Listing listing) {
    return Collections.min(List.of(listing.idleTimeout().dividedBy(4), LONGEST_REPORT_INTERVAL));
  }

  private static Owner ownerOf(Directory.Listing listing) {
    return new Owner(listing.tenant(), listing.user());
  }

  private static void attempt(Runnable step) {
    try {
      step.run();
    } catch (RuntimeException e) {
      System.getLogger("dev.cloche")
          .log(
              System.Logger.Level.DEBUG,
              "Workspaces could not be tended; the next sweep tries again",
              e);
    }
  }
}
