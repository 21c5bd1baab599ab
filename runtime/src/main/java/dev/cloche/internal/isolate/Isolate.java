package dev.cloche.internal.isolate;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.call.Meter;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Step;
import dev.cloche.spi.wasm.Delta;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One call's guest, which is either in a slot or parked. Parked, it is only a {@link Delta}, and
 * any slot of its image will do to go on.
 */
final class Isolate {
  /** A shorter wait is not worth the copying. */
  private static final long LONG_WAIT_NANOS = 250_000_000;

  private final IsolateJob job;
  private final Meter meter;
  private final SlotPool slots;
  private @Nullable Image image;
  private @Nullable Instance instance;
  private @Nullable Guest guest;
  private @Nullable Delta parked;

  // What the guest had used when it last left a slot.
  private long fuelUsed;
  private long footprintBytes;

  Isolate(IsolateJob job, Meter meter, SlotPool slots) {
    this.job = job;
    this.meter = meter;
    this.slots = slots;
  }

  boolean hasStarted() {
    return image != null;
  }

  Step start(Host host) {
    image = job.image(host);
    SavedState saved = job.state().start();
    Delta delta = saved == null ? null : saved.memory();
    long needed = delta == null ? image.footprintBytes() : delta.footprintBytes();
    if (needed > meter.memoryCapBytes()) {
      meter.memoryCapExceeded();
    }
    Guest entered = enterSlot(delta, host);
    return job.state().resumption() == null ? entered.start(job.program()) : entered.resume();
  }

  Step resume(Host host) {
    if (parked != null) {
      enterSlot(parked, host);
      forgetParked();
    }
    return requireNonNull(guest).resume();
  }

  /** Gives the slot up, between steps. Without room for the delta, the call ends as overloaded. */
  void park() {
    if (instance != null) {
      parked = instance.delta(meter::reserveForWaiting);
      leaveSlot(true);
    }
  }

  /**
   * Blocks a guest within a host call, where it cannot be parked since its stack is live. It keeps
   * its thread, but for a long wait only a delta of its memory.
   */
  void block(BooleanSupplier hasHappened, long maxNanos, boolean mayEndSooner) {
    long start = System.nanoTime();
    if (mayEndSooner || maxNanos <= LONG_WAIT_NANOS) {
      meter.await(hasHappened, Math.min(maxNanos, LONG_WAIT_NANOS));
    }
    if (maxNanos > LONG_WAIT_NANOS && !hasHappened.getAsBoolean()) {
      withoutSlot(() -> meter.await(hasHappened, maxNanos - (System.nanoTime() - start)));
    }
  }

  /** Captures the memory of a guest that has finished. The caller reserves heap to keep it. */
  Delta save() {
    long[] reserved = {0};
    try {
      return instance()
          .delta(
              bytes -> {
                meter.reserveHeap(bytes);
                reserved[0] = bytes;
              });
    } finally {
      meter.releaseHeap(reserved[0]);
    }
  }

  void prepareToSuspend() {
    requireNonNull(guest).prepareToSuspend();
  }

  void placeFiles() {
    requireNonNull(guest).placeFiles();
  }

  /** The guest's instance. It has one during a step, and after its last. */
  Instance instance() {
    return requireNonNull(instance);
  }

  /** How much of its memory parking would have to look through. */
  long writtenBytes() {
    return instance == null ? 0 : instance.markedBytes();
  }

  long fuelUsed() {
    return instance == null ? fuelUsed : instance.fuelUsed();
  }

  long footprintBytes() {
    return instance == null ? footprintBytes : instance.footprintBytes();
  }

  /** Has the next step start again. The fuel that was burned stays counted. */
  void discardGuest() {
    release(true);
    image = null;
  }

  void release(boolean isSlotReusable) {
    forgetParked();
    if (instance != null) {
      leaveSlot(isSlotReusable);
    }
  }

  /**
   * Frames on the live stack belong to its instance, so it keeps that and gives up only the array.
   */
  private void withoutSlot(Runnable wait) {
    Instance live = instance();
    Delta delta = live.markedBytes() > live.capacity() / 2 ? null : liveDeltaIfThereIsRoom(live);
    if (delta == null) {
      wait.run();
      return;
    }
    slots.release(live.lendArray(), meter.account(), true);
    wait.run();
    Instance donor = lease();
    try {
      donor.attach(meter);
      live.takeArrayOf(donor, delta);
    } catch (RuntimeException | Error e) {
      slots.release(donor, meter.account(), false);
      throw e;
    }
    meter.releaseHeap(delta.heapBytes());
  }

  private Instance lease() {
    Image wanted = requireNonNull(image);
    return meter.awaitSlot(
        SlotPool.baseBytesOf(wanted), () -> slots.tryLease(wanted, meter.account()));
  }

  private @Nullable Delta liveDeltaIfThereIsRoom(Instance slot) {
    try {
      return slot.liveDelta(meter::reserveHeap);
    } catch (Halt noRoom) {
      return null;
    }
  }

  private Guest enterSlot(@Nullable Delta delta, Host host) {
    Instance slot = lease();
    instance = slot;
    slot.attach(meter, fuelUsed);
    if (delta != null) {
      slot.apply(delta);
    }
    guest = job.language().attach(slot, host);
    return guest;
  }

  private void leaveSlot(boolean isReusable) {
    Instance slot = instance();
    fuelUsed = slot.fuelUsed();
    footprintBytes = slot.footprintBytes();
    instance = null;
    guest = null;
    // A call that ended in a long wait has no array left to give back.
    if (slot.capacity() > 0) {
      slots.release(slot, meter.account(), isReusable);
    }
  }

  private void forgetParked() {
    if (parked != null) {
      meter.releaseHeap(parked.heapBytes());
      parked = null;
    }
  }
}
