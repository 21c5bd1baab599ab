package dev.cloche.compiler.spi;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** How to compile one module. Immutable: start from {@link #named}, and make changed copies. */
public final class CompilerOptions {
  /**
   * The addresses that the module's {@code __stack_pointer} may hold. It starts at {@code high},
   * and memory starts large enough for that, so a small stack can be moved and enlarged.
   */
  public record StackBounds(int low, int high) {}

  private final String className;
  private List<Class<?>> hosts = List.of();
  private BiFunction<String, String, Optional<External>> externals =
      (module, name) -> Optional.empty();
  private Predicate<String> exports = name -> true;
  private Optional<StackBounds> stackArea = Optional.empty();
  private Set<String> replaced = Set.of();
  private boolean isInterpreter;
  private boolean isLinkable;
  private int wholeWeight = 3500;
  private int regionWeight = 2200;
  private Runnable checkpoint = () -> {};

  private CompilerOptions(String className) {
    this.className = className;
  }

  /** Returns the defaults: no imports, all exports, and methods sized for HotSpot's inliner. */
  public static CompilerOptions named(String className) {
    return new CompilerOptions(className);
  }

  /** The entry class, and the prefix of all the others. */
  public String className() {
    return className;
  }

  /**
   * Public classes whose {@link dev.cloche.spi.wasm.Import} methods the module may import, in the
   * order that {@link dev.cloche.spi.wasm.Instance#link} will get their objects.
   */
  public List<Class<?>> hosts() {
    return hosts;
  }

  /** Sets {@link #hosts()}. */
  public CompilerOptions withHosts(Class<?>... hosts) {
    return changed(copy -> copy.hosts = List.of(hosts));
  }

  /** The other imports that are granted, by module and name. */
  public BiFunction<String, String, Optional<External>> externals() {
    return externals;
  }

  /** Sets {@link #externals()}. */
  public CompilerOptions withExternals(BiFunction<String, String, Optional<External>> externals) {
    return changed(copy -> copy.externals = externals);
  }

  /** Which exports the host may use. */
  public Predicate<String> exports() {
    return exports;
  }

  /** Sets {@link #exports()}. */
  public CompilerOptions withExports(Predicate<String> exports) {
    return changed(copy -> copy.exports = exports);
  }

  /** The exported functions whose bodies give way to the hosts' imports of the same names. */
  public Set<String> replaced() {
    return replaced;
  }

  /** Sets {@link #replaced()}. */
  public CompilerOptions withReplaced(String... exports) {
    return changed(copy -> copy.replaced = Set.of(exports));
  }

  /** Where the C stack is. By default it is guarded if the module names its pointer. */
  public Optional<StackBounds> stackArea() {
    return stackArea;
  }

  /** Sets {@link #stackArea()}. */
  public CompilerOptions withStackArea(int low, int high) {
    return changed(copy -> copy.stackArea = Optional.of(new StackBounds(low, high)));
  }

  /**
   * Whether the module is an interpreter or a library of one, and so may use {@link
   * dev.cloche.spi.wasm.InterpreterMemoryOps}.
   */
  public boolean isInterpreter() {
    return isInterpreter;
  }

  /** Sets {@link #isInterpreter()}. */
  public CompilerOptions asInterpreter() {
    return changed(copy -> copy.isInterpreter = true);
  }

  /** Whether it is a main module or a side module, and so may meet the functions of others. */
  public boolean isLinkable() {
    return isLinkable;
  }

  CompilerOptions asLinkable() {
    return changed(copy -> copy.isLinkable = true);
  }

  /** The heaviest function or loop that stays in one method. */
  public int wholeWeight() {
    return wholeWeight;
  }

  /** How much of a heavier function goes into one method. */
  public int regionWeight() {
    return regionWeight;
  }

  /** Sets {@link #wholeWeight()} and {@link #regionWeight()}. Zeros make a method of each block. */
  public CompilerOptions withWeights(int wholeWeight, int regionWeight) {
    return changed(
        copy -> {
          copy.wholeWeight = wholeWeight;
          copy.regionWeight = regionWeight;
        });
  }

  /** Is run often, and may throw to abandon the work. */
  public Runnable checkpoint() {
    return checkpoint;
  }

  /** Sets {@link #checkpoint()}. */
  public CompilerOptions withCheckpoint(Runnable checkpoint) {
    return changed(copy -> copy.checkpoint = checkpoint);
  }

  private CompilerOptions changed(Consumer<CompilerOptions> change) {
    var copy = new CompilerOptions(className);
    copy.hosts = hosts;
    copy.externals = externals;
    copy.exports = exports;
    copy.stackArea = stackArea;
    copy.replaced = replaced;
    copy.isInterpreter = isInterpreter;
    copy.isLinkable = isLinkable;
    copy.wholeWeight = wholeWeight;
    copy.regionWeight = regionWeight;
    copy.checkpoint = checkpoint;
    change.accept(copy);
    return copy;
  }
}
