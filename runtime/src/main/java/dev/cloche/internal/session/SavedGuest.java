package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.Tier;
import dev.cloche.internal.call.Parent;
import dev.cloche.internal.isolate.BorrowedState;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.OwnedResource;
import dev.cloche.internal.registry.Registry;
import dev.cloche.spi.call.Halt;
import org.jspecify.annotations.Nullable;

/** A guest's state between calls, which counts against the memory budget. */
public abstract sealed class SavedGuest extends OwnedResource implements Parent
    permits SessionState, ProgramState {
  /** Its own objects, its id and its alarm. */
  private static final int OVERHEAD_BYTES = 680;

  private final Account account;
  private @Nullable SavedState state;

  SavedGuest(Registry registry, HeapBudget budget, Owner owner, Lifetime lifetime) {
    super(registry, owner, lifetime);
    account = budget.open(owner.tenant());
  }

  @Override
  public final Tier tier() {
    return Tier.ISOLATE;
  }

  final synchronized @Nullable SavedState state() {
    return state;
  }

  final void refuseScript(JobSpec job) {
    if (job.source().scriptPath() != null) {
      throw new InvalidJobException("code", "a " + kind() + " runs no scripts");
    }
  }

  /** Sets its first state, or throws a {@link Halt}. */
  final void setState(@Nullable SavedState first) {
    account.reserveForWaiting(heapBytesOf(first));
    replaceState(first);
  }

  private synchronized void replaceState(@Nullable SavedState next) {
    if (!isOpen()) {
      throw Halt.cancelled();
    }
    account.settle(heapBytesOf(next));
    state = next;
  }

  private static long heapBytesOf(@Nullable SavedState state) {
    return OVERHEAD_BYTES + (state == null ? 0 : state.heapBytes());
  }

  @Override
  protected void release(String message) {
    synchronized (this) {
      account.close();
      state = null;
    }
  }

  /** One call's use of the state, from its making until it is given back. */
  class Use implements BorrowedState {
    private final @Nullable SavedState start;
    private final boolean lasts;

    Use(boolean lasts) {
      this.lasts = lasts;
      synchronized (SavedGuest.this) {
        beginUse();
        start = state;
      }
    }

    @Override
    public @Nullable SavedState start() {
      return start;
    }

    @Override
    public boolean lasts() {
      return lasts;
    }

    @Override
    public void keep(FinishedGuest guest) {
      SavedState next = guest.save();
      guest.reserveForWaiting(Math.max(0, heapBytesOf(next) - heapBytesOf(start)));
      replaceState(next);
    }

    @Override
    public void giveBack() {
      endUse();
    }
  }
}
