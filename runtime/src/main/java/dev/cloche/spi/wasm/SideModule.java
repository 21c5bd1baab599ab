package dev.cloche.spi.wasm;

/**
 * A compiled module that can be linked into an instance of another, the main module, whose memory,
 * table and C stack it then shares. Any number of instances can link it.
 *
 * @param number tells it from the others that an instance may link. The main module's is 0
 * @param image its code. The snapshot has its data, table entries and globals as if all its bases
 *     were 0
 */
public record SideModule(int number, Image image, Linkage linkage) {
  /** A reference or a tag has its module's number above these bits. */
  static final int LOCAL_BITS = 17;

  /** The highest number. */
  public static final int MAX_NUMBER = (Integer.MAX_VALUE >>> LOCAL_BITS) - 1;

  /**
   * For the classes of a module that never uses its number: it has no globals, tags or {@code
   * ref.func}.
   */
  public static final int ANY_NUMBER = MAX_NUMBER + 1;

  /** What it adds to the references and tags that it has by itself. */
  int base() {
    return number << LOCAL_BITS;
  }

  static int numberOf(int referenceOrTag) {
    return referenceOrTag >>> LOCAL_BITS;
  }

  static int localPart(int referenceOrTag) {
    return referenceOrTag & ((1 << LOCAL_BITS) - 1);
  }
}
