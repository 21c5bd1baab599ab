package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.internal.isolate.SlotPool;
import dev.cloche.internal.memory.Account;
import dev.cloche.internal.memory.HeapBudget;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class SlotPoolTest {
  private final HeapBudget budget = new HeapBudget(64 << 20);
  private final Account a = budget.open("a");
  private final Account b = budget.open("b");
  private final SlotPool pool =
      new SlotPool(budget, (nanos, action) -> new CompletableFuture<Void>());
  private final Image image =
      Machine.compile(
          """
          (module (memory 1)
            (func (export "grow") (drop (memory.grow (i32.const 100))))
            (func (export "load") (param i32) (result i32) (i32.load (local.get 0)))
            (func (export "store") (param i32) (i64.store offset=63 (local.get 0) (i64.const -1))))""",
          Machine.WHOLE.asInterpreter());

  @Test
  void onlyASlotThatHasNotGrownPassesBetweenTenants() {
    Instance slot = pool.tryLease(image, a);
    pool.release(slot, a, true);
    assertThat(pool.tryLease(image, b)).isSameAs(slot);
    slot.attach(new Machine());
    slot.call("grow");
    pool.release(slot, b, true);
    assertThat(pool.tryLease(image, a)).isNotSameAs(slot);
    assertThat(pool.tryLease(image, b)).isSameAs(slot);
  }

  @Test
  void anInterpretersStrayStoreIsUndoneAndItsFarAccessesTrap() {
    Instance slot = pool.tryLease(image, a);
    slot.attach(new Machine());
    slot.call("store", slot.size() - 1);
    for (int far : new int[] {slot.capacity(), -1, Integer.MIN_VALUE}) {
      assertThatThrownBy(() -> slot.call("load", far)).isInstanceOf(Trap.class);
      assertThatThrownBy(() -> slot.call("store", far)).isInstanceOf(Trap.class);
    }
    assertThat(slot.snapshot().contents()).hasSize(slot.size() + 70);
    pool.release(slot, a, true);
    assertThat(slot.snapshot().contents()).isEmpty();
  }

  @Test
  void anArrayThatWasLentInMidCallNeverPassesToAnotherTenant() {
    Instance lent = pool.tryLease(image, a).lendArray();
    pool.release(lent, a, true);
    pool.release(pool.tryLease(image, a), a, true);

    assertThat(pool.tryLease(image, b)).isNotSameAs(lent);
    assertThat(pool.tryLease(image, a)).isSameAs(lent);
  }

  @Test
  void idleSlotsAreGivenBack() {
    pool.release(pool.tryLease(image, a), a, true);
    assertThat(pool.dropSlotsIdleFor(Duration.ofHours(1))).isTrue();
    assertThat(budget.usedBytes()).isPositive();
    assertThat(pool.dropSlotsIdleFor(Duration.ZERO)).isFalse();
    assertThat(budget.usedBytes()).isZero();
  }
}
