package dev.cloche.compiler;

import dev.cloche.Limit;
import dev.cloche.compiler.spi.CompiledModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.spi.wasm.Supervisor;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Runs compiled modules under fixed limits, as the runtime's supervisor would. */
final class Machine implements Supervisor {
  static final CompilerOptions WHOLE = CompilerOptions.named("test.Module");
  static final CompilerOptions SPLIT_EVERYWHERE = WHOLE.withWeights(0, 0);
  static final CompilerOptions SPLIT_SMALL = WHOLE.withWeights(150, 100);

  long fuelLimit = Long.MAX_VALUE;
  long memoryCapBytes = 256 << 20;
  boolean growthFails;
  long reservedBytes;

  static Stream<CompilerOptions> splittings() {
    return Stream.of(WHOLE, SPLIT_EVERYWHERE, SPLIT_SMALL);
  }

  static Image compile(byte[] wasm, CompilerOptions options) {
    return CompiledModule.compile(wasm, options).load(Machine.class.getClassLoader());
  }

  static Image compile(String wat, CompilerOptions options) {
    return compile(Wat.assemble(wat), options);
  }

  Instance start(Image image) {
    var instance = new Instance(image);
    instance.attach(this);
    return instance;
  }

  Instance start(String wat) {
    return start(compile(wat, WHOLE));
  }

  /** Runs on a thread with as much stack as the runtime's have. */
  static <T> T onGuestThread(Callable<T> work) throws Exception {
    var task = new FutureTask<>(work);
    new Thread(null, task, "guest", Instance.THREAD_STACK_BYTES).start();
    return task.get();
  }

  @Override
  public long refuel(long fuelUsed) {
    if (fuelUsed > fuelLimit) {
      throw Halt.limit(Limit.FUEL, "out of fuel");
    }
    return Math.min(1000, fuelLimit - fuelUsed);
  }

  @Override
  public long memoryCapBytes() {
    return memoryCapBytes;
  }

  @Override
  public void memoryCapExceeded() {
    if (!growthFails) {
      throw Halt.limit(Limit.MEMORY, "out of memory");
    }
  }

  @Override
  public void reserveHeap(long bytes) {
    reservedBytes += bytes;
  }

  @Override
  public void releaseHeap(long bytes) {
    reservedBytes -= bytes;
  }
}
