package dev.cloche.internal.storage;

import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.isolate.SavedState;
import dev.cloche.internal.isolate.Suspension;
import dev.cloche.spi.language.Language;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a session or a prepared program is between calls. Immutable.
 *
 * @param build the languages that share its interpreter, or none until it has run
 * @param settled what its last call that ended left, which is what a roll-back returns to
 * @param suspension the call that waits for answers, if there is one
 * @param settings those of the suspended call, or of a prepared program's calls
 */
public record GuestState(
    List<Language.Interpreted> build,
    @Nullable SavedState settled,
    @Nullable Suspension suspension,
    @Nullable JobSettings settings) {
  /** That of a session that has had no call. */
  public static final GuestState NONE = new GuestState(List.of(), null, null, null);

  /** This, less a suspended call. */
  public GuestState rolledBack() {
    return suspension == null ? this : new GuestState(build, settled, null, null);
  }

  public List<PendingCall> pending() {
    return suspension == null ? List.of() : suspension.pending();
  }

  /** The heap that it takes. */
  public long heapBytes() {
    return (settled == null ? 0 : settled.heapBytes())
        + (suspension == null ? 0 : suspension.heapBytes())
        + (settings == null ? 0 : settings.heapBytes());
  }
}
