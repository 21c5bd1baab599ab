package dev.cloche.spi.wasm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Links side modules into one instance, as the WebAssembly tool conventions for dynamic linking
 * describe. All that it changes is part of the instance's state.
 */
public final class Linker {
  private static final List<String> INITIALIZERS =
      List.of("__wasm_apply_data_relocs", "__wasm_call_ctors");

  private static final int LOOKUP_FUEL = 4;

  /** A module that cannot be linked. The instance is as sound as it was. */
  public static final class Failure extends Exception {
    /** Takes the cause, in the words that the guest is to see. */
    public Failure(String message) {
      super(message, null, false, false);
    }
  }

  private final Instance instance;
  private final MainSymbols main;

  /** Takes an attached instance of the module that has these symbols. */
  public Linker(Instance instance, MainSymbols main) {
    this.instance = instance;
    this.main = main;
  }

  /** Whether the instance has the side module with this number. */
  public boolean isLinked(int number) {
    return instance.links.find(number) != null;
  }

  /**
   * Links a module that is not linked yet, and runs its initialisers. A symbol is looked for in the
   * main module, then in {@code needed}, in the module itself, and in all the others.
   *
   * @param memoryBase the start of as much memory as the module asks for, which is now its own
   * @param needed the modules that it names as its libraries
   */
  public void link(SideModule module, int memoryBase, List<SideModule> needed) throws Failure {
    Snapshot relative = module.image().snapshot();
    long[] initial = relative.registers().globals();
    int slots =
        module.linkage().slots().stream().mapToInt(slot -> slot.index() + 1).max().orElse(0);
    var link =
        new Link(module, memoryBase, Arrays.copyOf(initial, Math.max(initial.length, slots)));
    List<Link> scope = new ArrayList<>();
    needed.stream()
        .map(library -> instance.links.find(library.number()))
        .filter(Objects::nonNull)
        .forEach(scope::add);
    scope.add(link);
    scope.addAll(instance.links.all());
    for (Linkage.Slot slot : module.linkage().slots()) {
      if (!slot.isOptional() && !isDefined(slot, scope)) {
        throw new Failure("undefined symbol: " + slot.symbol());
      }
    }
    if (!instance.mayGrow(Links.bytesOf(link))) {
      throw new Failure("out of memory");
    }
    instance.reserveSideHeap(Links.bytesOf(link));

    int tableBase =
        append(
            relative.registers().tables().stream().findFirst().orElse(new int[0]), module.base());
    for (Linkage.Slot slot : module.linkage().slots()) {
      link.globals()[slot.index()] +=
          switch (slot.kind()) {
            case MEMORY_BASE -> memoryBase;
            case TABLE_BASE -> tableBase;
            case ADDRESS -> address(slot.symbol(), scope);
            case POINTER -> pointerTo(reference(slot.symbol(), scope));
            case FUNCTION -> reference(slot.symbol(), scope);
          };
    }
    MemoryOps.memoryFill(memoryBase, 0, module.linkage().memoryBytes(), instance);
    instance.write(memoryBase, relative.contents());
    instance.links.add(link);
    initialize(module);
  }

  /**
   * Links a module that has only code, under the next free number. Its classes must have been
   * loaded with {@link SideModule#ANY_NUMBER}.
   *
   * @return the table index of its first element
   */
  public int linkCode(SideModule module) throws Failure {
    int number = instance.links.code.length == 0 ? 1 : instance.links.code.length;
    int firstElement = TableOps.tableSize(0, instance);
    link(new SideModule(number, module.image(), module.linkage()), 0, List.of());
    return firstElement;
  }

  /** The table index of a linked module's function, the address of its data, or else 0. */
  public int exportOf(int number, String symbol) throws Failure {
    Link link = instance.links.find(number);
    if (link == null) {
      return 0;
    }
    int reference = referenceIn(link, symbol);
    return reference == 0 ? addressIn(link, symbol) : pointerTo(reference);
  }

  /** The same, from the main module or else any other. */
  public int anyExport(String symbol) throws Failure {
    int reference = reference(symbol, instance.links.all());
    return reference == 0 ? address(symbol, instance.links.all()) : pointerTo(reference);
  }

  private void initialize(SideModule module) {
    Layout layout = module.image().layout();
    Stream.concat(
            layout.start().stream(),
            INITIALIZERS.stream().map(layout.functions()::get).filter(Objects::nonNull))
        .forEach(
            function ->
                instance.call(
                    new Layout.Callee(function.signature(), module.base() + function.reference()),
                    new long[Instance.MAX_VALUES]));
  }

  private boolean isDefined(Linkage.Slot slot, List<Link> scope) {
    return switch (slot.kind()) {
      case MEMORY_BASE, TABLE_BASE -> true;
      case ADDRESS -> address(slot.symbol(), scope) != 0;
      case POINTER, FUNCTION -> reference(slot.symbol(), scope) != 0;
    };
  }

  private int address(String symbol, List<Link> scope) {
    Integer address = main.addresses().get(symbol);
    return address != null ? address : first(scope, link -> addressIn(link, symbol));
  }

  private int reference(String symbol, List<Link> scope) {
    MainSymbols.Function function = main.functions().get(symbol);
    return function != null
        ? function.reference()
        : first(scope, link -> referenceIn(link, symbol));
  }

  private int first(List<Link> scope, ToIntFunction<Link> lookUp) {
    instance.pay((long) LOOKUP_FUEL * scope.size());
    return scope.stream().mapToInt(lookUp).filter(found -> found != 0).findFirst().orElse(0);
  }

  private static int addressIn(Link link, String symbol) {
    Image image = link.module().image();
    Integer global = image.layout().globals().get(symbol);
    return global == null
        ? 0
        : link.memoryBase() + (int) image.snapshot().registers().globals()[global];
  }

  private static int referenceIn(Link link, String symbol) {
    Layout.Callee function = link.module().image().layout().functions().get(symbol);
    return function == null ? 0 : link.module().base() + function.reference();
  }

  /** C compares function pointers, so a function that is in the table keeps its index. */
  private int pointerTo(int reference) throws Failure {
    if (reference == 0) {
      return 0;
    }
    int[] table = instance.tables.forReading(0);
    instance.payForBytes((long) Integer.BYTES * table.length);
    for (int index = 1; index < table.length; index++) {
      if (table[index] == reference) {
        return index;
      }
    }
    return append(new int[] {reference}, 0);
  }

  private int append(int[] references, int base) throws Failure {
    int start = TableOps.tableGrow(0, references.length, 0, instance);
    if (start < 0) {
      throw new Failure("the table of functions is full");
    }
    int[] table = instance.tables.forWriting(0);
    for (int i = 0; i < references.length; i++) {
      table[start + i] = references[i] == 0 ? 0 : base + references[i];
    }
    return start;
  }
}
