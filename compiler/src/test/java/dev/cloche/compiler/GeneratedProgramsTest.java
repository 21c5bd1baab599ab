package dev.cloche.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.runtime.WasmException;
import com.dylibso.chicory.wasm.ChicoryException;
import com.dylibso.chicory.wasm.Parser;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.spi.wasm.Snapshot;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded properties of random programs. {@code -Dcloche.seeds=N} tries more of them. */
class GeneratedProgramsTest {
  private static final int CALLS = 60;
  private static final Map<Integer, byte[]> MODULES = new HashMap<>();

  private record Call(String function, long first, long second) {}

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("cloche.seeds", 25));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void resultsTrapsAndMemoryMatchTheInterpreter(int seed) {
    var oracle = com.dylibso.chicory.runtime.Instance.builder(Parser.parse(module(seed))).build();
    List<String> expected = calls(seed).stream().map(call -> interpret(oracle, call)).toList();
    int size = oracle.memory().pages() * Memory.WASM_PAGE_BYTES;

    Machine.splittings()
        .forEach(
            options -> {
              Instance instance = new Machine().start(Machine.compile(module(seed), options));
              assertThat(calls(seed).stream().map(call -> run(instance, call)))
                  .containsExactlyElementsOf(expected);
              assertThat(
                      Arrays.mismatch(
                          instance.read(0, instance.size()), oracle.memory().readBytes(0, size)))
                  .isEqualTo(-1);
            });
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRestoredInstanceEqualsItsSnapshotHoweverTheProgramEnded(int seed) {
    Image image = Machine.compile(module(seed), optionsFor(seed));
    Snapshot fresh = new Instance(image).snapshot();
    var machine = new Machine();
    var random = new Random(seed);
    Instance instance = machine.start(image);

    for (Call call : calls(seed)) {
      machine.fuelLimit = random.nextBoolean() ? Long.MAX_VALUE : random.nextInt(40);
      machine.memoryCapBytes = random.nextBoolean() ? 1 << 20 : fresh.footprintBytes();
      instance.writeLong(4096 * random.nextInt(1, 32) - random.nextInt(8), -1);
      instance.write(random.nextInt(100_000), "the host writes too".getBytes(UTF_8));
      run(instance, call);
      instance.restore();

      // A snapshot holds the whole array, so this also sees what lies past the guest's size.
      Snapshot restored = instance.snapshot();
      assertThat(Arrays.mismatch(restored.contents(), fresh.contents())).isEqualTo(-1);
      assertThat(restored.memoryBytes()).isEqualTo(fresh.memoryBytes());
      assertThat(restored.registers()).usingRecursiveComparison().isEqualTo(fresh.registers());
      assertThat(machine.reservedBytes).isZero();
      instance.attach(machine);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void fuelDependsOnNeitherSplittingNorEarlierUse(int seed) {
    Set<Long> counts = new HashSet<>();
    Machine.splittings()
        .forEach(
            options -> {
              var machine = new Machine();
              Instance instance = machine.start(Machine.compile(module(seed), options));
              for (int round = 0; round < 2; round++) {
                calls(seed).forEach(call -> run(instance, call));
                counts.add(instance.fuelUsed());
                instance.restore();
                instance.attach(machine);
              }
            });
    assertThat(counts).singleElement().isNotEqualTo(0L);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aProgramThatMovesToAnotherInstanceAfterEachCallGoesOnTheSame(int seed) {
    Image image = Machine.compile(module(seed), optionsFor(seed));
    var machine = new Machine();
    Instance staying = machine.start(image);
    Instance moving = machine.start(image);
    Instance spare = new Instance(image);
    for (Call call : calls(seed)) {
      assertThat(run(moving, call)).isEqualTo(run(staying, call));
      spare.attach(machine, moving.fuelUsed());
      spare.apply(moving.delta(bytes -> {}));
      moving.restore();
      Instance left = moving;
      moving = spare;
      spare = left;
    }
    assertThat(Arrays.mismatch(moving.read(0, moving.size()), staying.read(0, staying.size())))
        .isEqualTo(-1);
    assertThat(moving.fuelUsed()).isEqualTo(staying.fuelUsed());
  }

  /** An interpreter's stores mark their pages differently. */
  private static CompilerOptions optionsFor(int seed) {
    return seed % 2 == 0 ? Machine.WHOLE : Machine.WHOLE.asInterpreter();
  }

  private static byte[] module(int seed) {
    return MODULES.computeIfAbsent(
        seed, unused -> Wat.assemble(new ProgramGenerator(seed).module()));
  }

  private static List<Call> calls(int seed) {
    var random = new Random(seed);
    return IntStream.range(0, CALLS)
        .mapToObj(
            i ->
                new Call(
                    "f" + i % ProgramGenerator.FUNCTIONS,
                    random.nextInt() >> random.nextInt(32),
                    random.nextLong()))
        .toList();
  }

  private static String run(Instance instance, Call call) {
    try {
      return "returns " + instance.call(call.function(), call.first(), call.second());
    } catch (Thrown e) {
      return "throws " + (int) instance.value(0);
    } catch (Trap | Halt e) {
      return e.getMessage();
    }
  }

  private static String interpret(com.dylibso.chicory.runtime.Instance oracle, Call call) {
    try {
      return "returns " + oracle.export(call.function()).apply(call.first(), call.second())[0];
    } catch (WasmException e) {
      return "throws " + (int) e.args()[0];
    } catch (ChicoryException e) {
      return e.getMessage().contains("unreachable")
          ? "unreachable"
          : e.getMessage().replaceFirst("(:| \\d).*", "");
    }
  }
}
