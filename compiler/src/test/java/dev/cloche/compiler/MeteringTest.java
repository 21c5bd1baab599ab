package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Limit;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Trap;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeteringTest {
  private final Machine machine = new Machine();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(loop (br 0))",
        "(loop (br_if 0 (i32.const 1)))",
        "(loop (br_table 0 0 (i32.const 1)))",
        "(loop (loop (br 1)))",
        "(loop (try_table (catch_all 0) (throw $tag)))",
        "(loop (block (try_table (catch_all 0) (loop (br 0)))) (br 0))",
        "(loop (memory.fill (i32.const 0) (i32.const 0) (i32.const 65536)) (br 0))",
        "(loop (call_indirect (i32.const 0)) (br 0))",
        "(call $twice (i32.const 60))"
      })
  void everyRunawayMeetsItsFuelLimit(String body) {
    String wat =
        """
        (module (memory 1) (tag $tag) (table funcref (elem $nothing)) (func $nothing)
          (func $twice (param i32)
            (if (local.get 0) (then
              (call $twice (i32.sub (local.get 0) (i32.const 1)))
              (call $twice (i32.sub (local.get 0) (i32.const 1))))))
          (func (export "run") %s))
        """
            .formatted(body);
    machine.fuelLimit = 50_000;
    Machine.splittings()
        .forEach(options -> assertHalts(machine.start(Machine.compile(wat, options)), Limit.FUEL));
  }

  @ParameterizedTest
  @CsvSource({
    "'(loop (br_if 0 (i32.ne (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 10))))', 10",
    "'(memory.fill (i32.const 0) (i32.const 1) (i32.const 6400))', 100",
    "'(memory.copy (i32.const 0) (i32.const 1) (i32.const 6400))', 100",
    "'(table.fill 0 (i32.const 0) (ref.null func) (i32.const 1600))', 100",
    "'(drop (memory.grow (i32.const 2)))', 2048"
  })
  void workIsChargedByItsSize(String body, long fuel) {
    Instance instance =
        machine.start(
            "(module (memory 1) (table 1600 funcref) (func (export \"run\") (local i32) "
                + body
                + "))");
    instance.call("run");
    assertThat(instance.fuelUsed()).isEqualTo(fuel);
  }

  @Test
  void longStraightCodeIsChargedAlongTheWay() {
    String store = "(i32.store (i32.const 0) (i32.const 1))";
    Instance instance =
        machine.start("(module (memory 1) (func (export \"run\") " + store.repeat(10_000) + "))");
    instance.call("run");
    assertThat(instance.fuelUsed()).isGreaterThan(100);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "(drop (memory.grow (i32.const 100)))",
        "(drop (table.grow (ref.null func) (i32.const 1000000)))",
        "(loop (drop (block (result exnref) (try_table (catch_all_ref 0) (throw $tag (local.tee 0 (i32.add (local.get 0) (i32.const 1))))) (unreachable))) (br 0))"
      })
  void growthPastTheCapEndsTheCallUncaught(String growth) {
    machine.memoryCapBytes = 1 << 20;
    Instance instance =
        machine.start(
            "(module (memory 1) (table 1 funcref) (tag $tag (param i32)) (func (export \"run\") (local i32) (try_table (catch_all 0) "
                + growth
                + ")))");
    assertHalts(instance, Limit.MEMORY);
  }

  @Test
  void recursionEndsAtTheSameDepthEachTime() throws Exception {
    Image image =
        Machine.compile(
            """
            (module (global $depth (export "depth") (mut i32) (i32.const 0))
              (func $run (export "run")
                (global.set $depth (i32.add (global.get $depth) (i32.const 1)))
                (try_table (catch_all 0) (call $run))))
            """,
            Machine.WHOLE);
    Set<Long> depths = new HashSet<>();
    for (int round = 0; round < 5; round++) {
      Instance instance = machine.start(image);
      Machine.onGuestThread(Executors.callable(() -> assertHalts(instance, Limit.STACK)));
      depths.add(instance.global(0));
    }
    assertThat(depths).singleElement().matches(depth -> depth > 50_000);
  }

  @Test
  void aStackPointerThatLeavesItsAreaIsAStackLimit() {
    String wat =
        """
        (module (memory 1) (global $sp (export "__stack_pointer") (mut i32) (i32.const 4096))
          (func (export "run") (loop (global.set $sp (i32.sub (global.get $sp) (i32.const 16))) (br 0))))
        """;
    assertHalts(
        machine.start(Machine.compile(wat, Machine.WHOLE.withStackArea(1024, 4096))), Limit.STACK);
  }

  @Test
  void boundsFollowTheSizeAndNotWhatAnEarlierCallGrewTo() {
    Instance instance =
        machine.start(
            """
            (module (memory 1)
              (func (export "grow") (drop (memory.grow (i32.const 40))))
              (func (export "load") (param i32) (drop (i32.load (local.get 0))))
              (func (export "store") (param i32) (i32.store (local.get 0) (i32.const 1))))
            """);
    instance.call("grow");
    instance.call("store", 65_533);
    instance.restore();
    instance.attach(machine);

    assertThatThrownBy(() -> instance.call("load", 65_533)).isInstanceOf(Trap.class);
    assertThatThrownBy(() -> instance.call("store", 65_533)).isInstanceOf(Trap.class);
    assertThatThrownBy(() -> instance.read(65_533, 4)).isInstanceOf(Trap.class);
    assertThatThrownBy(() -> instance.read(0, -1)).isInstanceOf(Trap.class);
  }

  private static void assertHalts(Instance instance, Limit limit) {
    assertThatThrownBy(() -> instance.call("run"))
        .isInstanceOfSatisfying(
            Halt.class, halt -> assertThat(halt.outcome().error().limit()).isEqualTo(limit));
  }
}
