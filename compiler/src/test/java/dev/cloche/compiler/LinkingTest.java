package dev.cloche.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.compiler.spi.CompiledMainModule;
import dev.cloche.compiler.spi.CompiledSideModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Delta;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Linker;
import dev.cloche.spi.wasm.SideModule;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class LinkingTest {
  private static final int LOW = 1024;
  private static final int HIGH = 8192;
  private static final CompiledMainModule MAIN =
      CompiledMainModule.compile(
          Wat.assemble(
              """
              (module (memory 2) (table 2 funcref) (elem (i32.const 1) $twice)
                (global (export "__stack_pointer") (mut i32) (i32.const 8192))
                (global (export "answer") i32 (i32.const 16)) (data (i32.const 16) "\\2a")
                (tag $error (export "__cpp_exception") (param i32))
                (func $twice (export "twice") (param i32) (result i32) (i32.add (local.get 0) (local.get 0)))
                (func (export "raise") (param i32) (throw $error (local.get 0)))
                (func (export "stack") (result i32) (global.get 0))
                (func (export "apply") (param i32 i32) (result i32)
                  (try (result i32) (do (call_indirect (param i32) (result i32) (local.get 1) (local.get 0)))
                    (catch $error (i32.add (i32.const 1000))))))"""),
          Machine.WHOLE.withStackArea(LOW, HIGH));
  private static final Image IMAGE = MAIN.module().load(LinkingTest.class.getClassLoader());
  private static final String BASES =
      """
      (import "env" "memory" (memory 0)) (import "env" "__indirect_function_table" (table 0 funcref))
      (import "env" "__memory_base" (global $data i32)) (import "env" "__table_base" (global $table i32))""";
  private static final String COUNTER =
      """
      (global $count (mut i32) (i32.const 0)) (data (global.get $data) "\\64")
      (global (export "total") i32 (i32.const 0))
      (func (export "add") (param i32) (result i32)
        (global.set $count (i32.add (global.get $count) (i32.const 1)))
        (i32.store (global.get $data) (i32.add (i32.load (global.get $data)) (local.get 0)))
        (i32.add (i32.load (global.get $data)) (i32.mul (global.get $count) (i32.const 1000))))""";

  private final Machine machine = new Machine();
  private final Instance instance = machine.start(IMAGE);

  @ParameterizedTest
  @MethodSource("dev.cloche.compiler.Machine#splittings")
  void aSideModuleSharesMemoryFunctionsAndTheStack(CompilerOptions options) throws Exception {
    link(
        instance,
        side(
            1,
            options,
            """
            (import "env" "twice" (func $twice (param i32) (result i32)))
            (import "env" "stack" (func $stack (result i32)))
            (import "env" "__stack_pointer" (global $sp (mut i32)))
            (import "GOT.mem" "answer" (global $answer (mut i32)))
            (import "GOT.func" "twice" (global $pointer (mut i32)))
            (elem (global.get $table) $negate)
            (func $negate (param i32) (result i32) (i32.sub (i32.const 0) (local.get 0)))
            (func (export "direct") (param i32) (result i32) (call $twice (i32.load (global.get $answer))))
            (func (export "pointer") (param i32) (result i32) (global.get $pointer))
            (func (export "own") (param i32) (result i32) (global.get $table))
            (func (export "indirect") (param i32) (result i32) (call_indirect (param i32) (result i32) (i32.const 4) (local.get 0)))
            (func (export "push") (param i32) (result i32) (global.set $sp (i32.sub (global.get $sp) (local.get 0))) (call $stack))"""));

    assertThat(call(instance, "direct", 0)).isEqualTo(84);
    assertThat(call(instance, "pointer", 0)).as("the index that it has already").isEqualTo(1);
    assertThat(call(instance, "indirect", 1)).isEqualTo(8);
    assertThat(call(instance, "indirect", call(instance, "own", 0))).isEqualTo(-4);
    assertThat(call(instance, "push", 16)).isEqualTo(HIGH - 16);
    assertThatThrownBy(() -> call(instance, "push", HIGH)).isInstanceOf(Halt.class);
  }

  @Test
  void oneSideModuleUsesAnother() throws Exception {
    link(instance, side(7, COUNTER));
    link(
        instance,
        side(
            2,
            """
            (import "env" "add" (func $add (param i32) (result i32)))
            (import "env" "absent" (func $absent))
            (import "GOT.mem" "total" (global $total (mut i32)))
            (func (export "use") (param i32) (result i32) (drop (call $add (local.get 0))) (i32.load (global.get $total)))
            (func (export "miss") (param i32) (result i32) (call $absent) (i32.const 0))"""));

    assertThat(call(instance, "use", 5)).isEqualTo(105);
    assertThatThrownBy(() -> call(instance, "miss", 0))
        .isInstanceOf(Trap.class)
        .hasMessageContaining("absent");
  }

  @Test
  void exceptionsCrossAndATagOfItsOwnIsNoOther() throws Exception {
    link(
        instance,
        side(
            1,
            """
            (import "env" "raise" (func $raise (param i32)))
            (import "env" "__cpp_exception" (tag $error (param i32))) (tag $own (param i32))
            (func (export "throws") (param i32) (result i32) (throw $error (local.get 0)))
            (func (export "throwsOwn") (param i32) (result i32) (try (do (throw $own (local.get 0))) (catch_all (rethrow 0))) (i32.const 0))
            (func (export "catches") (param i32) (result i32)
              (try (result i32) (do (call $raise (local.get 0)) (i32.const 0)) (catch $own) (catch $error (i32.add (i32.const 1)))))"""));

    assertThat(call(instance, "throws", 3)).isEqualTo(1003);
    assertThat(call(instance, "catches", 3)).isEqualTo(4);
    assertThatThrownBy(() -> call(instance, "throwsOwn", 3)).isInstanceOf(Thrown.class);
  }

  @Test
  void aCallAcrossModulesIsCheckedAndMetered() throws Exception {
    link(
        instance,
        side(
            1,
            """
            (import "env" "loop" (func $loop (param i32) (result i32))) (export "loop" (func $loop))
            (func (export "wide") (param i64) (result i32) (i32.const 0))
            (func (export "spin") (param i32) (result i32) (loop (br 0)) (i32.const 0))"""));

    assertThatThrownBy(() -> call(instance, "wide", 0)).hasMessage("indirect call type mismatch");
    assertThatThrownBy(() -> Machine.onGuestThread(() -> call(instance, "loop", 0)))
        .hasMessageContaining("stack");
    machine.fuelLimit = instance.fuelUsed() + 10_000;
    assertThatThrownBy(() -> call(instance, "spin", 0)).hasMessageContaining("fuel");
  }

  @Test
  void linksArePartOfTheState() throws Exception {
    link(instance, side(1, COUNTER));
    int add = linker(instance).anyExport("add");
    assertThat(call(instance, "add", 1)).isEqualTo(1101);
    Delta once = instance.delta(bytes -> {});
    assertThat(call(instance, "add", 1)).isEqualTo(2102);

    for (Instance fork : List.of(machine.start(IMAGE), machine.start(IMAGE))) {
      fork.apply(once);
      assertThat(call(fork, "add", 10)).isEqualTo(2111);
    }
    instance.restore();
    instance.attach(machine);
    assertThat(linker(instance).isLinked(1)).isFalse();
    assertThatThrownBy(() -> instance.call("apply", add, 1)).hasMessage("undefined element");
    assertThat(instance.snapshot().contents()).isEqualTo(new Instance(IMAGE).snapshot().contents());
  }

  @Test
  void aStoredSnapshotHasItsLinks() throws Exception {
    SideModule counter = side(3, COUNTER);
    link(instance, counter);
    call(instance, "add", 1);
    var file = new ByteArrayOutputStream();
    ImageFile.writeSnapshot(instance.snapshot(), new DataOutputStream(file));
    Image preloaded =
        IMAGE.preloaded(
            ImageFile.readSnapshot(
                new DataInputStream(new ByteArrayInputStream(file.toByteArray())),
                Map.of(3, counter)::get));

    Instance slot = machine.start(preloaded);
    assertThat(slot.footprintBytes()).isEqualTo(IMAGE.footprintBytes());
    for (int turn = 0; turn < 2; turn++) {
      assertThat(call(slot, "add", 1)).isEqualTo(2102);
      slot.restore();
      slot.attach(machine);
    }
  }

  @Test
  void undefinedDataFailsTheLinkAndChangesNothing() {
    long before = instance.footprintBytes();
    SideModule module = side(1, "(import \"GOT.mem\" \"absent\" (global (mut i32)))");

    assertThatThrownBy(() -> link(instance, module))
        .isInstanceOf(Linker.Failure.class)
        .hasMessage("undefined symbol: absent");
    assertThat(instance.footprintBytes()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          (table 1 funcref)                                   | a table of its own
          (data "x") (func (data.drop 0))                     | passive segments
          (data (i32.const 64) "x")                           | more data than it asks room for
          (elem (i32.const 4) 0) (func)                       | a segment outside
          (import "GOT.mem" "x" (global i64))                 | not an i32
          (import "wasi" "x" (global i32))                    | not granted
          (global funcref (ref.func 0)) (func)                | neither a constant nor an offset
          """)
  void whatCouldReachPastItsShareIsRefused(String fields, String cause) {
    assertThatThrownBy(() -> side(1, fields))
        .isInstanceOf(InvalidModuleException.class)
        .hasMessageContaining(cause);
  }

  private static SideModule side(int number, String fields) {
    return side(number, Machine.WHOLE, fields);
  }

  /** It asks for 64 bytes and 4 table entries. */
  private static SideModule side(int number, CompilerOptions options, String fields) {
    byte[] plain = Wat.assemble("(module " + BASES + fields + ")");
    byte[] section = "\0\17\10dylink.0\1\4\100\2\4\0".getBytes(UTF_8);
    byte[] wasm =
        ByteBuffer.allocate(plain.length + section.length)
            .put(plain, 0, 8)
            .put(section)
            .put(plain, 8, plain.length - 8)
            .array();
    var renamed =
        CompilerOptions.named("side.Module")
            .withWeights(options.wholeWeight(), options.regionWeight());
    return CompiledSideModule.compile(wasm, MAIN.symbols(), renamed)
        .load(number, IMAGE.code().getClass().getClassLoader());
  }

  private static Linker linker(Instance instance) {
    return new Linker(instance, MAIN.symbols());
  }

  private static void link(Instance instance, SideModule module) throws Linker.Failure {
    linker(instance).link(module, HIGH + 64 * module.number(), List.of());
  }

  /** Goes through the main module's table. */
  private static int call(Instance instance, String function, int argument) throws Linker.Failure {
    return (int) instance.call("apply", linker(instance).anyExport(function), argument);
  }
}
