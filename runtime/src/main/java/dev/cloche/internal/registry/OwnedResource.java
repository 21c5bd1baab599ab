package dev.cloche.internal.registry;

import dev.cloche.EndedException;
import dev.cloche.internal.job.Owner;
import dev.cloche.spi.support.Units;
import java.util.UUID;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/**
 * Something that an owner keeps between calls, until it is closed or expires. Its one alarm is set
 * again only when it rings, so a use costs no more with many of them than with few.
 */
public abstract class OwnedResource {
  private final String id = UUID.randomUUID().toString();
  private final Owner owner;
  private final Lifetime lifetime;
  private final Registry registry;
  private final long bornNanos = System.nanoTime();
  private long usedNanos = bornNanos;
  private int users;
  private @Nullable Future<?> alarm;
  private @Nullable String endedBecause;

  /** Makes one that is not yet {@linkplain Registry#add added}. */
  protected OwnedResource(Registry registry, Owner owner, Lifetime lifetime) {
    this.registry = registry;
    this.owner = owner;
    this.lifetime = lifetime;
  }

  /** Its id, which is unguessable. */
  public final String id() {
    return id;
  }

  /** Whose it is. */
  public final Owner owner() {
    return owner;
  }

  /** How long it lives. */
  public final Lifetime lifetime() {
    return lifetime;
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

  void checkExpiry() {
    String reason;
    synchronized (this) {
      long now = System.nanoTime();
      long lifeLeft = lifetime.max().toNanos() - (now - bornNanos);
      long idleLeft = lifetime.idle().toNanos() - (users > 0 ? 0 : now - usedNanos);
      if (endedBecause == null && lifeLeft > 0 && idleLeft > 0) {
        alarm = registry.alarms.after(Math.min(lifeLeft, idleLeft), this::checkExpiry);
        return;
      }
      reason =
          lifeLeft <= 0
              ? "reached its maximum lifetime of " + Units.time(lifetime.max())
              : "was idle for " + Units.time(lifetime.idle());
    }
    end(reason);
  }
}
