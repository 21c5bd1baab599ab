package dev.cloche.checks.soak;

import dev.cloche.checks.OneStep;
import dev.cloche.javascript.internal.JavaScript;
import dev.cloche.python.internal.Python;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.util.Arrays;
import java.util.List;

/**
 * Stands for a guest that has taken over its interpreter: it leases a slot of the language that its
 * input names, and tells whether any byte of the array is not the snapshot's.
 */
public final class MemoryProbe implements Language.Compiled {
  static final String NAME = "memory-probe";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<String> aliases() {
    return List.of();
  }

  @Override
  public Image imageOf(Program program, Host host) {
    return "python".equals(program.input().toJava())
        ? new Python().image()
        : new JavaScript().image();
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new OneStep(
        program ->
            Arrays.equals(instance.snapshot().contents(), instance.image().snapshot().contents())
                ? "clean"
                : "stained");
  }
}
