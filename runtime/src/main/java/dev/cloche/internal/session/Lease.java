package dev.cloche.internal.session;

import dev.cloche.GuestError;
import dev.cloche.InvalidStateException;
import dev.cloche.Limit;
import dev.cloche.SessionBusyException;
import dev.cloche.Status;
import dev.cloche.UnavailableException;
import dev.cloche.internal.call.Call;
import dev.cloche.internal.call.Ending;
import dev.cloche.internal.call.Failures;
import dev.cloche.internal.job.Listeners;
import dev.cloche.internal.storage.GuestState;
import dev.cloche.internal.storage.Parcel;
import dev.cloche.internal.storage.StateCodec;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One call's use of a stored guest.
 *
 * <p>Each write names the version that it follows, so of two calls that start from one state only
 * the first to end is kept. That is enough for a short call with no effects, which then costs one
 * write. Any other takes the lease, before its first effect or after a moment, and renews it while
 * it runs. A server that is paused for too long finds that the version has moved on.
 */
final class Lease extends StateLoan {
  private static final long LEASE_MILLIS = 10_000;
  private static final long FIRST_NANOS = 20_000_000;
  private static final long RENEWAL_NANOS = 2_000_000_000;

  private final Vault vault;
  private final Kept parent;
  private Entry entry;
  private Map<String, Integer> chunks;
  private @Nullable GuestState after;

  private boolean isHeld;
  private boolean isOvertaken;
  private volatile boolean isOver;

  Lease(Call call, Kept parent, Entry entry, StateCodec.Read read, Vault vault) {
    super(call, parent, read.state(), vault.languages);
    this.parent = parent;
    this.entry = entry;
    this.vault = vault;
    chunks = read.chunks();
    if (lasts()) {
      vault.renewals.add(this, FIRST_NANOS);
    }
  }

  @Override
  public boolean mayBlock() {
    return lasts();
  }

  /**
   * A resumed call first gives its suspension up, so that no retry after a crash repeats the
   * effect.
   */
  @Override
  public synchronized void beforeEffect() {
    if (lasts() && !hasActed) {
      if (isOver || !hold(resumption() != null)) {
        throw Halt.cancelled();
      }
      hasActed = true;
    }
  }

  @Override
  void keep(GuestState state, FinishedGuest guest) {
    // The state, and its chunks while they are written.
    guest.reserveForWaiting(2 * state.heapBytes());
    after = state;
  }

  @Override
  public synchronized Ending settle(Ending ending) {
    isOver = true;
    if (!lasts()) {
      return ending;
    }
    GuestState next = after == null && endsSuspension(ending) ? before.rolledBack() : after;
    try {
      if (isOvertaken) {
        return overtaken(ending);
      }
      if (next == null) {
        return released(ending);
      }
      return switch (write(next, 0)) {
        case DONE -> ending;
        case STALE -> overtaken(ending);
        case FULL ->
            released(
                ending.undone(
                    Halt.overloaded(
                            "The tenant has no room left in the store, so the call was rolled back. Close some sessions.")
                        .outcome(),
                    null));
      };
    } catch (UnavailableException e) {
      return after == null ? ending : ending.undone(unconfirmed(), null);
    } catch (InvalidStateException e) {
      return released(
          ending.undone(
              Halt.limit(Limit.MEMORY, "The call was rolled back, since " + e.getMessage() + ".")
                  .outcome(),
              null));
    } catch (RuntimeException | Error e) {
      return ending.undone(Failures.outcomeOf(e, call.id()), null);
    }
  }

  @Override
  public void giveBack() {
    isOver = true;
    vault.renewals.remove(this);
    vault.writers.remove(parent.id(), call);
  }

  synchronized void renew() {
    if (!isOver && hold(false)) {
      vault.renewals.add(this, RENEWAL_NANOS);
    }
  }

  /** Takes or renews the lease, or else stops the call. */
  private boolean hold(boolean rollsBack) {
    long until = System.currentTimeMillis() + LEASE_MILLIS;
    try {
      if (rollsBack ? write(before.rolledBack(), until) == Store.Verdict.DONE : leaseUntil(until)) {
        isHeld = true;
        return true;
      }
      isOvertaken = true;
      call.stop(Halt.cancelled());
    } catch (UnavailableException e) {
      call.stop(
          Halt.overloaded(
              "The session store cannot be reached, so the call was rolled back. Try again."));
    }
    return false;
  }

  private boolean leaseUntil(long until) {
    boolean isDone = vault.store.lease(entry.id(), entry.version(), until);
    entry = isDone ? entry.next(entry.state()) : entry;
    return isDone;
  }

  private Store.Verdict write(GuestState state, long leasedUntil) {
    Parcel parcel = vault.codec.write(state, Vault.contextOf(entry), chunks);
    Store.Change change = parcel.replacing(chunks, vault.shelf.provideFor(state));
    Store.Verdict verdict =
        vault.store.write(
            entry, leasedUntil, Vault.useOf(entry), change, Vault.capsOf(call.quotas()));
    if (verdict == Store.Verdict.DONE) {
      entry = entry.next(change.state());
      chunks = parcel.chunks();
      vault.remember(entry, new StateCodec.Read(state, chunks));
    }
    return verdict;
  }

  /** For a call that leaves the state as it was. A lease that cannot be given up runs out. */
  private Ending released(Ending ending) {
    try {
      if (isHeld) {
        leaseUntil(0);
      }
      vault.touch(entry);
    } catch (UnavailableException e) {
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.DEBUG, "A lease is left to run out", e);
    }
    return ending;
  }

  private Ending overtaken(Ending ending) {
    if (!isStillOpen()) {
      return ending.undone(Halt.cancelled("The " + parent.kind() + " has ended.").outcome(), null);
    }
    Outcome outcome =
        Halt.overloaded("Another call has taken the session over, so this one was rolled back.")
            .outcome();
    boolean isUnseen =
        !hasActed && !ending.hasStreamed() && call.job().listeners().equals(Listeners.NONE);
    return ending.undone(outcome, isUnseen ? new SessionBusyException() : null);
  }

  private boolean isStillOpen() {
    try {
      return parent.isOpen();
    } catch (UnavailableException unknown) {
      return true;
    }
  }

  private static Outcome unconfirmed() {
    return Outcome.stopped(
        Status.INTERNAL_ERROR,
        GuestError.of(
            "Unconfirmed",
            "The session store did not confirm the call's changes, which may or may not have been kept. Look before you repeat it."));
  }
}
