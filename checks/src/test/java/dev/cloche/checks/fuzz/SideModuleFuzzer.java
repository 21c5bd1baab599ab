package dev.cloche.checks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.compiler.spi.CompiledMainModule;
import dev.cloche.compiler.spi.CompiledSideModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Linker;
import dev.cloche.spi.wasm.SideModule;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;
import java.util.Arrays;
import java.util.List;

/**
 * Any bytes are refused, or link and run. A fork then equals the original, and a restore undoes
 * all.
 */
public final class SideModuleFuzzer {
  private static final int MEMORY_BASE = 8192;
  private static final CompiledMainModule MAIN =
      CompiledMainModule.compile(
          Wat2Wasm.parse(
              """
              (module (memory 1 8) (table 2 1000 funcref) (elem (i32.const 1) $f)
                (global (export "__stack_pointer") (mut i32) (i32.const 8192)) (global (export "d") i32 (i32.const 16))
                (func $f (export "f") (param i32) (result i32) (call_indirect (result i32) (local.get 0))))"""),
          CompilerOptions.named("fuzzed.Main").withStackArea(1024, MEMORY_BASE));
  private static final Image IMAGE = MAIN.module().load(SideModuleFuzzer.class.getClassLoader());

  private SideModuleFuzzer() {}

  public static void fuzzerTestOneInput(byte[] wasm) throws ClassNotFoundException {
    CompiledSideModule compiled;
    try {
      compiled =
          CompiledSideModule.compile(
              wasm, MAIN.symbols(), CompilerOptions.named("fuzzed.Side").asInterpreter());
    } catch (InvalidModuleException refusal) {
      assertThat(refusal).message().isNotBlank();
      return;
    }
    SideModule module = compiled.load(2, IMAGE.code().getClass().getClassLoader());
    for (String name : compiled.module().classes().keySet()) {
      Class.forName(name, true, module.image().code().getClass().getClassLoader());
    }
    Instance instance = attached();
    var linker = new Linker(instance, MAIN.symbols());
    attempt(() -> linker.link(module, MEMORY_BASE, List.of()));
    module.image().layout().functions().keySet().stream()
        .limit(8)
        .forEach(
            name ->
                attempt(
                    () ->
                        instance.call(
                            instance.calleeAt(linker.exportOf(2, name)),
                            new long[Instance.MAX_VALUES])));

    Instance fork = attached();
    fork.apply(instance.liveDelta(bytes -> {}));
    assertThat(fork.read(0, 256)).isEqualTo(Arrays.copyOf(instance.snapshot().contents(), 256));
    assertThat(fork.footprintBytes()).isEqualTo(instance.footprintBytes());
    assertThat(globalsOf(fork)).isEqualTo(globalsOf(instance));

    instance.restore();
    assertThat(instance.snapshot())
        .usingRecursiveComparison()
        .isEqualTo(new Instance(IMAGE).snapshot());
  }

  private interface Step {
    void run() throws Linker.Failure;
  }

  private static void attempt(Step step) {
    try {
      step.run();
    } catch (Linker.Failure | Trap | Thrown | Halt expected) {
      // Each is a way for a guest to end.
    }
  }

  private static Instance attached() {
    var instance = new Instance(IMAGE);
    instance.attach(new OneSlice());
    return instance;
  }

  private static List<String> globalsOf(Instance instance) {
    return instance.snapshot().registers().links().stream()
        .map(link -> Arrays.toString(link.globals()))
        .toList();
  }
}
