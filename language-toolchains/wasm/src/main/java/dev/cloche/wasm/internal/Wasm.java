package dev.cloche.wasm.internal;

import dev.cloche.compiler.spi.CompiledModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.BoundedCache;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.time.Duration;
import java.util.List;

/** Users' own modules, each compiled on first use. */
public final class Wasm implements Language.Compiled {
  private static final long CACHE_BYTES = Math.min(256 << 20, Runtime.getRuntime().maxMemory() / 8);

  /** For a module's class loader and its classes, beyond their bytes. */
  private static final long MODULE_OVERHEAD_BYTES = 512 << 10;

  private static final Duration MAX_COMPILE_TIME = Duration.ofSeconds(60);

  private record Entry(Image image, long bytes) {}

  /**
   * Each module has a class loader of its own, so its classes unload once it has left the cache.
   */
  private final BoundedCache<Entry> modules = new BoundedCache<>(CACHE_BYTES, Entry::bytes);

  @Override
  public String name() {
    return "wasm";
  }

  @Override
  public List<String> aliases() {
    return List.of();
  }

  @Override
  public Image imageOf(Program program, Host host) {
    return modules
        .get(host.tenant(), Digests.sha256(program.module()), () -> compile(program.module(), host))
        .image();
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new WasmGuest(instance, host);
  }

  private static Entry compile(byte[] wasm, Host host) {
    long deadline = System.nanoTime() + MAX_COMPILE_TIME.toNanos();
    Runnable checkpoint =
        () -> {
          host.checkpoint();
          if (System.nanoTime() - deadline > 0) {
            throw new InvalidModuleException(
                "The module takes more than "
                    + Units.time(MAX_COMPILE_TIME)
                    + " to compile, which is the limit.");
          }
        };
    try {
      long heapBytes = CompiledModule.heapToCompile(wasm);
      host.reserveHeap(heapBytes);
      try {
        return entryOf(
            CompiledModule.compile(
                wasm,
                CompilerOptions.named("dev.cloche.wasm.generated.Module")
                    .withHosts(WasmGuest.HOSTS.toArray(Class<?>[]::new))
                    .withCheckpoint(checkpoint)),
            wasm.length);
      } finally {
        host.releaseHeap(heapBytes);
      }
    } catch (InvalidModuleException e) {
      throw WasmGuest.refusal("InvalidModule", String.valueOf(e.getMessage()));
    }
  }

  private static Entry entryOf(CompiledModule module, int moduleBytes) {
    long classBytes = module.classes().values().stream().mapToLong(type -> type.length).sum();
    long stateBytes =
        module.snapshot().contents().length
            + module.snapshot().footprintBytes()
            - module.snapshot().memoryBytes();
    return new Entry(
        module.load(Wasm.class.getClassLoader()),
        MODULE_OVERHEAD_BYTES + classBytes + stateBytes + moduleBytes);
  }
}
