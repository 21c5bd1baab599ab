package dev.cloche.checks.fuzz;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Supervisor;

/** Lets a guest run briefly, in a little memory. */
final class OneSlice implements Supervisor {
  static final long MEMORY_BYTES = 16 << 20;
  private static final int FUEL = 500;

  @Override
  public long refuel(long fuelUsed) {
    if (fuelUsed >= FUEL) {
      throw Halt.cancelled();
    }
    return FUEL;
  }

  @Override
  public long memoryCapBytes() {
    return MEMORY_BYTES;
  }

  @Override
  public void memoryCapExceeded() {}

  @Override
  public void reserveHeap(long bytes) {}

  @Override
  public void releaseHeap(long bytes) {}
}
