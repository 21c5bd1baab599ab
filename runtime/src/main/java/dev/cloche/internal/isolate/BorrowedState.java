package dev.cloche.internal.isolate;

import dev.cloche.internal.binding.PendingCall;
import dev.cloche.internal.binding.Resumption;
import dev.cloche.internal.call.Loan;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.wasm.Snapshot;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state of a session or of a prepared program, on loan to one call. */
public interface BorrowedState extends Loan {
  /** For a fresh call, which starts from its image and leaves nothing. */
  BorrowedState NONE = () -> {};

  /** A guest that has run to its end, and is still in its slot. */
  interface FinishedGuest {
    /** Captures how it differs from its image. */
    SavedState save();

    /** Makes room for what is to be kept, until the call ends, or halts. */
    void reserveForWaiting(long bytes);

    /** Reads what is left of standard input, unless that could block. */
    byte[] unreadStdin();

    /** Captures its whole memory, for a new image. */
    Snapshot snapshot();
  }

  /** The language to run in, or null for the one that the job names. */
  default Language.@Nullable Interpreted language() {
    return null;
  }

  /** The state to start from, or null for the image's own. */
  default @Nullable SavedState start() {
    return null;
  }

  /** Whether the call's state is to replace that one, if the guest ends by itself. */
  default boolean lasts() {
    return false;
  }

  /** Takes the new state, if it lasts. It may refuse with a {@link dev.cloche.spi.call.Halt}. */
  default void keep(FinishedGuest guest) {}

  /** How the guest in {@link #start} goes on, if that is a suspended call. */
  default @Nullable Resumption resumption() {
    return null;
  }

  /** As {@link #keep}, for a guest that waits for the caller's answers. */
  default void suspend(FinishedGuest guest, int nextNumber, List<PendingCall> pending) {
    throw new UnsupportedOperationException("only a session holds a suspended call");
  }
}
