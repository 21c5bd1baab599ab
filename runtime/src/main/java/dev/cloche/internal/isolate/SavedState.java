package dev.cloche.internal.isolate;

import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.wasm.Delta;
import org.jspecify.annotations.Nullable;

/**
 * A guest between calls. Immutable, so forks share one and a roll-back is just not replacing it.
 *
 * @param elapsedNanos what the guest's clock showed
 * @param savedAtNanos {@link System#nanoTime} at that moment
 */
public record SavedState(
    Delta memory, SystemState.@Nullable Saved system, long elapsedNanos, long savedAtNanos) {
  /** The heap that it takes. */
  public long heapBytes() {
    return memory.heapBytes() + (system == null ? 0 : system.heapBytes());
  }
}
