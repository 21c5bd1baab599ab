package dev.cloche.spi.wasm;

/**
 * Decides how far an {@link Instance} may go. Any method may end the call with a {@link
 * dev.cloche.spi.call.Halt}.
 */
public interface Supervisor {
  /** Called when a slice of fuel is spent. Returns the size of the next slice. */
  long refuel(long fuelUsed);

  /** The most that memory and tables may hold together, in bytes. */
  long memoryCapBytes();

  /** Called when the guest asks for more than its cap. If this returns, the guest sees -1. */
  void memoryCapExceeded();

  /** Called before the instance takes more of the JVM's heap. */
  void reserveHeap(long bytes);

  /** Gives back what {@link #reserveHeap} took. */
  void releaseHeap(long bytes);
}
