package dev.cloche.spi.language;

import java.util.function.IntSupplier;

/**
 * Further stacks for one guest, which switches between them itself. Only one runs at a time, and
 * none outlasts the guest's step. The one that the step began on has the number 0.
 */
public interface GuestThreads {
  /** What {@link #add} returns when the call, its tenant or the sandbox has its fill of threads. */
  int REFUSED = -1;

  /** For a host that has no thread to give. */
  GuestThreads NONE =
      new GuestThreads() {
        @Override
        public int add(IntSupplier body) {
          return REFUSED;
        }

        @Override
        public void switchTo(int number) {
          throw new UnsupportedOperationException("there are no other threads");
        }
      };

  /**
   * Adds a thread, which runs once it is switched to. {@code body} returns the one to go on with.
   */
  int add(IntSupplier body);

  /** Runs another thread, and returns once some thread switches back. */
  void switchTo(int number);
}
