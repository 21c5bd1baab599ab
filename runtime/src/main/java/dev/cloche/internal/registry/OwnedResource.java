package dev.cloche.internal.registry;

import dev.cloche.EndedException;
import dev.cloche.Summary;
import dev.cloche.internal.job.Owner;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Something that an owner keeps between calls, until it is closed or expires. Its one alarm is set
 * again only when it rings, so a use costs no more with many of them than with few.
 */
public abstract class OwnedResource {
  private final String id;
  private final Owner owner;

  private final Registry registry;
  private final long bornNanos = System.nanoTime();
  private volatile Terms terms;
  private long usedNanos = bornNanos;
  private int users;
  private @Nullable Future<?> alarm;
  private @Nullable String endedBecause;

  /** Makes one that is not yet {@linkplain Registry#add added}. */
  protected OwnedResource(Registry registry, Owner owner, Terms terms) {
    this(UUID.randomUUID().toString(), registry, owner, terms);
  }

  /** The same for one that has an id already. */
  protected OwnedResource(String id, Registry registry, Owner owner, Terms terms) {
    this.id = id;
    this.registry = registry;
    this.owner = owner;
    this.terms = terms;
  }

  /** Its id, which is unguessable. */
  public final String id() {
    return id;
  }

  /** Whose it is. */
  public final Owner owner() {
    return owner;
  }

  /** How long it lives, and its metadata. */
  public final Terms terms() {
    return terms;
  }

  /** Its language, if it has just one. */
  public @Nullable String language() {
    return null;
  }

  /** Describes it, or throws if it has ended. */
  public Summary summary() {
    checkOpen();
    return describe();
  }

  /** Gives it another lifetime, and starts its idle time afresh. */
  public void extend(Lifetime lifetime) {
    synchronized (this) {
      checkOpen();
      terms = new Terms(lifetime, terms.metadata());
      touch();
    }
    checkExpiry();
  }

  /** Whether it has not ended. */
  public final synchronized boolean isOpen() {
    return endedBecause == null;
  }

  /** Ends it, unless it has ended. */
  public final void close() {
    end("was closed");
  }

  /** Counts a use, until {@link #endUse}. It is not idle meanwhile. */
  public final synchronized void beginUse() {
    checkOpen();
    users++;
  }

  /** Undoes {@link #beginUse}. */
  public final synchronized void endUse() {
    users--;
    touch();
  }

  /** Starts its idle time afresh. */
  public final synchronized void touch() {
    usedNanos = System.nanoTime();
  }

  /** Whether it is in use, or has been since a reading of {@link System#nanoTime}. */
  public final synchronized boolean isUsedSince(long nanos) {
    return users > 0 || usedNanos - nanos > 0;
  }

  /** What it is, such as "session". */
  public abstract String kind();

  /** Gives back what it holds, once. This must not block, since alarms call it. */
  protected abstract void release(String message);

  /** Throws {@link EndedException} if it has ended, saying why. */
  protected final synchronized void checkOpen() {
    if (endedBecause != null) {
      throw new EndedException("the " + kind() + " " + endedBecause);
    }
  }

  /** Ends it for a reason that follows its kind, such as "was closed". */
  protected final void end(String reason) {
    synchronized (this) {
      if (endedBecause != null) {
        return;
      }
      endedBecause = reason;
      if (alarm != null) {
        alarm.cancel(false);
      }
    }
    registry.remove(this);
    release("The " + kind() + " " + reason + ".");
  }

  synchronized Summary describe() {
    long now = System.nanoTime();
    Instant time = Instant.now();
    return terms.summary(
        id,
        language(),
        false,
        time.minusNanos(now - bornNanos).truncatedTo(ChronoUnit.MILLIS),
        time.plusNanos(Math.min(lifeLeft(now), idleLeft(now))).truncatedTo(ChronoUnit.MILLIS));
  }

  private long lifeLeft(long now) {
    return terms.lifetime().max().toNanos() - (now - bornNanos);
  }

  private long idleLeft(long now) {
    return terms.lifetime().idle().toNanos() - (users > 0 ? 0 : now - usedNanos);
  }

  void checkExpiry() {
    String reason;
    synchronized (this) {
      long now = System.nanoTime();
      long lifeLeft = lifeLeft(now);
      long idleLeft = idleLeft(now);
      Lifetime lifetime = terms.lifetime();
      if (alarm != null) {
        alarm.cancel(false);
      }
      if (endedBecause == null && lifeLeft > 0 && idleLeft > 0) {
        alarm = registry.alarms.after(Math.min(lifeLeft, idleLeft), this::checkExpiry);
        return;
      }
      reason = lifeLeft <= 0 ? lifetime.tooOld() : lifetime.tooIdle();
    }
    end(reason);
  }
}
