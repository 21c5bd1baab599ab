package dev.cloche.internal.call;

import org.jspecify.annotations.Nullable;

/** Ties a call to the state of a session or of a prepared program. */
public interface Continuity {

  /** The state to start from, or null for the image's own. */
  @Nullable SavedState start();

  /** Whether the call's state is to replace that one, if the guest ends by itself. */
  boolean lasts();

  /** Takes the new state. It may refuse with a {@link dev.cloche.spi.Halt}. */
  void keep(SavedState state);

  /** Is told that the call has ended, before its caller is. */
  void callEnded();
}
