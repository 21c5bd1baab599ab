package dev.cloche.spi.wasm;

/** The globals of side modules, and calls from one module to another. */
public final class LinkOps {
  /** The dispatchers, and the frames between them. */
  private static final int CROSSING_BYTES = 1024;

  private static final int QUICK_CROSSING_BYTES = 768;

  private LinkOps() {}

  /** Tells a side module's code, as it is loaded, what to add to its references and tags. */
  public static int baseOf(Class<?> code) {
    return ((SideLoader) code.getClassLoader()).number << SideModule.LOCAL_BITS;
  }

  /** The module that a function is in. A call across modules costs a unit of fuel. */
  public static Code codeOf(int reference, Instance instance) {
    ControlOps.burn(instance);
    int number = SideModule.numberOf(reference);
    Code[] linked = instance.links.code;
    return number < linked.length && linked[number] != null
        ? linked[number]
        : instance.moduleOf(reference).code;
  }

  /** Accounts for the frames between two modules' functions. */
  public static int crossQuickly(int stackBytes, Instance instance) {
    return ControlOps.descend(stackBytes, QUICK_CROSSING_BYTES, instance);
  }

  /**
   * Returns a reference less its module's part, if it is one of {@code count} from {@code first}.
   */
  public static int ownReference(int reference, int first, int count) {
    int local = SideModule.localPart(reference);
    if (local < first || local >= first + count) {
      throw TableOps.badCallee(reference);
    }
    return local;
  }

  public static long linkedGet(int slot, int base, Instance instance) {
    return instance.links.globals[base >>> SideModule.LOCAL_BITS][slot];
  }

  public static void linkedSet(long bits, int slot, int base, Instance instance) {
    int number = SideModule.numberOf(base);
    if (instance.links.isShared(number)) {
      instance.reserveSideHeap((long) Long.BYTES * instance.links.globals[number].length);
      instance.links.unshare(number);
    }
    instance.links.globals[number][slot] = bits;
  }

  /** The reference of a function that a side module imports from another. */
  public static int importedFunction(String name, int slot, int base, Instance instance) {
    int reference = (int) linkedGet(slot, base, instance);
    if (reference == 0) {
      throw new Trap("a library called " + name + ", which nothing defines");
    }
    return reference;
  }

  /**
   * Calls a function that the caller's own dispatcher lacks, with the arguments that are among the
   * instance's values.
   */
  public static long callAcross(int reference, String type, int stackBytes, Instance instance) {
    CallTable callee = instance.moduleOf(reference);
    int signature = callee.signatureOf(reference);
    if (!callee.isKeyOf(signature, type)) {
      throw TableOps.badCallee(reference);
    }
    ControlOps.burn(instance);
    int used = ControlOps.descend(stackBytes, CROSSING_BYTES, instance);
    return callee.code.invoke(reference, instance.values, signature, used, instance);
  }
}
