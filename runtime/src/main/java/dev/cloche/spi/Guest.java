package dev.cloche.spi;

/**
 * A language's engine in one instance. Each method runs the guest until its Wasm stack is empty.
 * All state that outlasts a step is in the instance, or in the host's {@link SystemState}.
 */
public interface Guest {
  /** Starts a program. */
  Step start(Program program);

  /** Goes on after a {@link Step.Waiting}. */
  Step resume();
}
