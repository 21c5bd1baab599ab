package dev.cloche.internal.isolate;

import dev.cloche.internal.binding.PendingCall;
import java.util.List;

/**
 * A call that can go no further without its caller's answers. Immutable.
 *
 * @param nextNumber that of the guest's next host call
 */
public record Suspension(SavedState guest, int nextNumber, List<PendingCall> pending) {
  private static final int HEAP_A_CALL = 256;

  /** The heap that it takes. */
  public long heapBytes() {
    return guest.heapBytes()
        + pending.stream().mapToLong(call -> HEAP_A_CALL + call.arguments().heapBytes()).sum();
  }
}
