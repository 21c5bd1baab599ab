package dev.cloche.checks.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.compiler.spi.CompiledModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;
import java.util.Arrays;

/**
 * Any bytes are refused, or compile to classes that verify and whose exports end in a known way.
 */
public final class ModuleFuzzer {

  private static final CompilerOptions WHOLE = CompilerOptions.named("fuzzed.Module");

  private ModuleFuzzer() {}

  public static void fuzzerTestOneInput(byte[] wasm) throws ClassNotFoundException {
    try {
      run(CompiledModule.compile(wasm, WHOLE));
      run(CompiledModule.compile(wasm, WHOLE.withWeights(100, 60)));
    } catch (InvalidModuleException | Trap refusal) {
      assertThat(refusal).message().isNotBlank();
    }
  }

  private static void run(CompiledModule module) throws ClassNotFoundException {
    Image image = module.load(ModuleFuzzer.class.getClassLoader());
    for (String name : module.classes().keySet()) {
      Class.forName(name, true, image.code().getClass().getClassLoader());
    }
    if (image.snapshot().footprintBytes() > OneSlice.MEMORY_BYTES) {
      return;
    }
    var instance = new Instance(image);
    image.layout().functions().values().stream()
        .limit(8)
        .forEach(
            function -> {
              instance.attach(new OneSlice());
              try {
                instance.call(
                    function,
                    new long
                        [image
                            .layout()
                            .signatures()
                            .get(function.signature())
                            .parameters()
                            .length()]);
              } catch (Trap | Thrown | Halt expected) {
                // Each is a way for a guest to end.
              }
              instance.restore();
            });
    assertThat(
            Arrays.mismatch(
                instance.snapshot().contents(), new Instance(image).snapshot().contents()))
        .isEqualTo(-1);
  }
}
