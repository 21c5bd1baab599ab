package dev.cloche.compiler.spi;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/**
 * How to compile one module. Start from {@link #named}.
 *
 * @param className the entry class, and the prefix of all the others
 * @param hosts public classes whose {@link dev.cloche.spi.wasm.Import} methods the module may
 *     import, in the order that {@link dev.cloche.spi.wasm.Instance#link} will get their objects
 * @param externals the other imports that are granted, by module and name
 * @param exports which exports the host may use
 * @param stackArea where the C stack is. By default it is guarded if the module names its pointer
 * @param isEngine whether the module is one of ours, which may use {@link
 *     dev.cloche.spi.wasm.EngineMemoryOps}
 * @param wholeWeight the heaviest function or loop that stays in one method
 * @param regionWeight how much of a heavier function goes into one method
 * @param checkpoint is run often, and may throw to abandon the work
 */
public record CompilerOptions(
    String className,
    List<Class<?>> hosts,
    BiFunction<String, String, Optional<External>> externals,
    Predicate<String> exports,
    Optional<StackBounds> stackArea,
    boolean isEngine,
    int wholeWeight,
    int regionWeight,
    Runnable checkpoint) {

  /**
   * The addresses that the module's {@code __stack_pointer} may hold. It starts at {@code high},
   * and memory starts large enough for that, so a small stack can be moved and enlarged.
   */
  public record StackBounds(int low, int high) {}

  /** Returns the defaults: no imports, all exports, and methods sized for HotSpot's inliner. */
  public static CompilerOptions named(String className) {
    return new CompilerOptions(
        className,
        List.of(),
        (module, name) -> Optional.empty(),
        name -> true,
        Optional.empty(),
        false,
        3500,
        2200,
        () -> {});
  }

  /** Sets {@link #hosts}. */
  public CompilerOptions withHosts(Class<?>... hosts) {
    return new CompilerOptions(
        className,
        List.of(hosts),
        externals,
        exports,
        stackArea,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #externals}. */
  public CompilerOptions withExternals(BiFunction<String, String, Optional<External>> externals) {
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        stackArea,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #exports}. */
  public CompilerOptions withExports(Predicate<String> exports) {
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        stackArea,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #stackArea}. */
  public CompilerOptions withStackArea(int low, int high) {
    var area = Optional.of(new StackBounds(low, high));
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        area,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #isEngine}. */
  public CompilerOptions asEngine() {
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        stackArea,
        true,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #wholeWeight} and {@link #regionWeight}. Zeros make a method of every block. */
  public CompilerOptions withWeights(int wholeWeight, int regionWeight) {
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        stackArea,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #checkpoint}. */
  public CompilerOptions withCheckpoint(Runnable checkpoint) {
    return new CompilerOptions(
        className,
        hosts,
        externals,
        exports,
        stackArea,
        isEngine,
        wholeWeight,
        regionWeight,
        checkpoint);
  }
}
