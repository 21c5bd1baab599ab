package dev.cloche.containers.internal;

import dev.cloche.containers.spi.Box;
import dev.cloche.containers.spi.Confinement;
import dev.cloche.containers.spi.Engine;
import dev.cloche.spi.support.OwnThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * Boxes that are started before their jobs arrive. Each serves one job, and is then removed. A
 * box's caps are fixed as it starts, so the pool follows the images and limits that jobs ask for.
 */
final class WarmPool {
  /** Enough to upload, run and collect. */
  private static final int SPARE_SHELLS = 3;

  private static final Duration SHELF_LIFE = Duration.ofMinutes(10);
  private static final Duration LONGEST_JOB = Duration.ofMinutes(11);

  /** Starting a box takes processors from the job whose box it replaces. Most are over by then. */
  private static final Duration HEAD_START = Duration.ofMillis(200);

  /** What a job and a box must agree on. */
  record Shape(String image, Confinement caps) {}

  /** A place in the pool. Its box may still be starting. */
  private record Place(
      Shape shape, CompletableFuture<Shells> box, CompletableFuture<Boolean> expiry) {}

  private final Engine engine;
  private final int size;
  private final OwnThreads threads;
  private final Deque<Place> places = new ArrayDeque<>();

  /** Bounds the boxes that are being removed with nobody waiting. */
  private final Semaphore removals;

  /** The boxes that have lost their places and are not yet gone. */
  private int evictedCount;

  private boolean isClosed;

  WarmPool(Engine engine, int size, OwnThreads threads) {
    this.engine = engine;
    this.size = size;
    this.threads = threads;
    removals = new Semaphore(2 * size);
  }

  /** Starts boxes of one shape in all the empty places. */
  void fill(Shape shape) {
    fill(shape, Duration.ZERO);
  }

  /** Returns a box if one fits, and has another like it started either way. */
  Optional<Shells> take(Shape shape, Duration lifetime) {
    if (size == 0 || lifetime.compareTo(LONGEST_JOB) > 0) {
      return Optional.empty();
    }
    Optional<Place> taken;
    synchronized (this) {
      taken = places.stream().filter(place -> place.shape().equals(shape)).findFirst();
      taken.ifPresent(this::vacate);
      if (places.size() == size && evictedCount < size) {
        evict(places.getFirst());
      }
      // A job that has to wait shows that the pool is behind.
      boolean isReady = taken.filter(place -> place.box().isDone()).isPresent();
      fill(shape, isReady ? HEAD_START : Duration.ZERO);
    }
    Optional<Shells> found = taken.map(place -> place.box().exceptionally(failure -> null).join());
    found.filter(shells -> !shells.box.isAlive()).ifPresent(this::discard);
    return found.filter(shells -> shells.box.isAlive());
  }

  /** Removes a box, and waits for that only if many others are being removed. */
  void discard(Shells shells) {

    if (!removals.tryAcquire()) {
      shells.removeBox();
      return;
    }
    Runnable counted =
        () -> {
          try {
            shells.removeBox();
          } finally {
            removals.release();
          }
        };
    if (!threads.tryExecute(counted)) {
      counted.run();
    }
  }

  /** The boxes are gone once the threads have ended. */
  synchronized void close() {
    isClosed = true;
    List.copyOf(places).forEach(this::evict);
  }

  private synchronized void fill(Shape shape, Duration delay) {
    for (int empty = size - places.size(); empty > 0; empty--) {
      add(shape, delay);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The callbacks cannot fail.
  private void add(Shape shape, Duration delay) {
    var place = new Place(shape, new CompletableFuture<>(), new CompletableFuture<>());
    if (isClosed || !threads.tryExecute(() -> start(place, delay))) {
      return;
    }
    places.add(place);

    place
        .expiry()
        .completeOnTimeout(true, SHELF_LIFE.toSeconds(), TimeUnit.SECONDS)
        .thenRun(() -> renew(place));
  }

  private synchronized void renew(Place place) {
    if (places.contains(place)) {
      evict(place);
      add(place.shape(), Duration.ZERO);
    }
  }

  private synchronized void vacate(Place place) {
    places.remove(place);
    place.expiry().cancel(false);
  }

  private void start(Place place, Duration delay) {
    // Vacating the place, as a job does that wants it, ends the wait.
    place
        .expiry()
        .exceptionally(vacated -> true)
        .completeOnTimeout(true, delay.toNanos(), TimeUnit.NANOSECONDS)
        .join();
    Shape shape = place.shape();
    Shells shells = null;
    try {
      shells =
          new Shells(
              engine.start(
                  new Box.Spec(shape.image(), shape.caps(), SHELF_LIFE.plus(LONGEST_JOB))));
      shells.fillSparesTo(SPARE_SHELLS);
      place.box().complete(shells);
    } catch (RuntimeException | Error e) {
      if (shells != null) {
        discard(shells);
      }
      // A job that then finds the pool empty reports the cause, and has it filled again.
      vacate(place);
      place.box().completeExceptionally(e);
    }
  }

  private void evict(Place place) {
    vacate(place);
    if (threads.tryExecute(() -> removeEvicted(place))) {
      evictedCount++;
    }
  }

  private void removeEvicted(Place place) {
    Shells shells = place.box().exceptionally(failure -> null).join();
    if (shells != null) {
      shells.removeBox();
    }
    synchronized (this) {
      evictedCount--;
    }
  }
}
