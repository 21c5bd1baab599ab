package dev.cloche.spi.language;

import dev.cloche.spi.call.Program;

/**
 * A language's interpreter in one instance. Each method runs the guest until its Wasm stack is
 * empty. All state that outlasts a step is in the instance, or in the host's {@link SystemState},
 * so the next step may be another {@code Guest}'s, in another instance.
 */
public interface Guest {
  /** Starts a program. */
  Step start(Program program);

  /** Goes on after a {@link Step.Waiting}. */
  Step resume();

  /** Puts the job's files in the guest's system, where they would otherwise go on first use. */
  default void placeFiles() {}

  /** Lets go of what cannot be stored, in a guest that is waiting. It can still go on. */
  default void prepareToSuspend() {}
}
