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
 * @param wholeWeight the heaviest function or loop that stays in one method
 * @param regionWeight how much of a heavier function goes into one method
 * @param checkpoint is run often, and may throw to abandon the work
 */
public record CompilerOptions(
    String className,
    List<Class<?>> hosts,
    BiFunction<String, String, Optional<External>> externals,
    Predicate<String> exports,
    Optional<StackArea> stackArea,
    int wholeWeight,
    int regionWeight,
    Runnable checkpoint) {

  /**
   * The global that is the C stack pointer, and the addresses that it may hold. Memory starts large
   * enough for {@code start}, so a small stack can be moved and enlarged.
   */
  public record StackArea(int global, int low, int start, int high) {}

  /** Returns the defaults: no imports, all exports, and methods sized for HotSpot's inliner. */
  public static CompilerOptions named(String className) {
    return new CompilerOptions(
        className,
        List.of(),
        (module, name) -> Optional.empty(),
        name -> true,
        Optional.empty(),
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
        wholeWeight,
        regionWeight,
        checkpoint);
  }

  /** Sets {@link #externals}. */
  public CompilerOptions withExternals(BiFunction<String, String, Optional<External>> externals) {
    return new CompilerOptions(
        className, hosts, externals, exports, stackArea, wholeWeight, regionWeight, checkpoint);
  }

  /** Sets {@link #exports}. */
  public CompilerOptions withExports(Predicate<String> exports) {
    return new CompilerOptions(
        className, hosts, externals, exports, stackArea, wholeWeight, regionWeight, checkpoint);
  }

  /** Sets {@link #stackArea}. */
  public CompilerOptions withStackArea(int global, int low, int high) {
    var area = Optional.of(new StackArea(global, low, high, high));
    return new CompilerOptions(
        className, hosts, externals, exports, area, wholeWeight, regionWeight, checkpoint);
  }

  /** Sets {@link #wholeWeight} and {@link #regionWeight}. Zeros make a method of every block. */
  public CompilerOptions withWeights(int wholeWeight, int regionWeight) {
    return new CompilerOptions(
        className, hosts, externals, exports, stackArea, wholeWeight, regionWeight, checkpoint);
  }

  /** Sets {@link #checkpoint}. */
  public CompilerOptions withCheckpoint(Runnable checkpoint) {
    return new CompilerOptions(
        className, hosts, externals, exports, stackArea, wholeWeight, regionWeight, checkpoint);
  }
}
