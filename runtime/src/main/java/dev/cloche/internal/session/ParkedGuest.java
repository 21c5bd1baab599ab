package dev.cloche.internal.session;

import dev.cloche.InvalidJobException;
import dev.cloche.internal.call.Continuity;
import dev.cloche.internal.call.Engine;
import dev.cloche.internal.call.JobSpec;
import dev.cloche.internal.call.SavedState;
import dev.cloche.internal.container.ContainerTier;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.spi.Halt;
import dev.cloche.spi.Program;
import org.jspecify.annotations.Nullable;

/** A holding that is a guest's saved state, which counts against the memory budget. */
public abstract sealed class ParkedGuest extends Holding permits SessionState, ProgramState {
  /** The holding's own objects, its id and its alarm. */
  private static final int OVERHEAD_BYTES = 640;

  private final HeapBudget budget;
  private @Nullable SavedState state;
  private long reservedBytes;

  ParkedGuest(Engine engine, Owner owner, Lifetime lifetime) {
    super(engine.holdings(), owner, lifetime);
    budget = engine.budget();
  }

  final synchronized @Nullable SavedState state() {
    return state;
  }

  /** Makes a job one of its calls. */
  final void claim(JobSpec spec, Program.Mode mode) {
    if (ContainerTier.takes(spec)) {
      throw new InvalidJobException(
          "needs", "a " + kind() + " runs only in isolates; use a workspace");
    }
    if (spec.scriptPath != null) {
      throw new InvalidJobException("code", "a " + kind() + " runs no scripts");
    }
    spec.mode = mode;
    spec.parentId = id();
  }

  /** Replaces the state, or throws a {@link Halt} and keeps the old one. */
  final synchronized void setState(@Nullable SavedState next) {
    if (!isOpen()) {
      throw Halt.cancelled();
    }
    long needed = OVERHEAD_BYTES + (next == null ? 0 : next.heapBytes());
    if (needed > reservedBytes) {
      budget.reserveForWaiting(needed - reservedBytes);
    } else {
      budget.release(reservedBytes - needed);
    }
    reservedBytes = needed;
    state = next;
  }

  @Override
  protected void release(String message) {
    synchronized (this) {
      budget.release(reservedBytes);
      reservedBytes = 0;
      state = null;
    }
  }

  /** One call's use of the state, from its making until {@link #callEnded}. */
  class Use implements Continuity {
    private final @Nullable SavedState start;
    private final boolean lasts;

    Use(boolean lasts) {
      this.lasts = lasts;
      synchronized (ParkedGuest.this) {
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
    public void keep(SavedState next) {
      setState(next);
    }

    @Override
    public void callEnded() {
      endUse();
    }
  }
}
