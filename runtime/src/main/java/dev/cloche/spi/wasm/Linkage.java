package dev.cloche.spi.wasm;

import java.util.List;

/**
 * What a side module needs in order to be linked.
 *
 * @param memoryBytes the size of its static data
 * @param libraries the file names of the side modules that must be linked before it
 * @param slots what to add to its globals. Those past the last global hold imported functions
 */
public record Linkage(int memoryBytes, int alignment, List<String> libraries, List<Slot> slots) {
  /** A value that only the linker knows. */
  public enum Kind {
    /** Where the module's static data starts. */
    MEMORY_BASE,
    /** Where its table entries start. */
    TABLE_BASE,
    /** The address of some data. */
    ADDRESS,
    /** The table index of a function. */
    POINTER,
    /** The reference of a function. */
    FUNCTION
  }

  /**
   * One such value, and where it goes.
   *
   * @param isOptional whether it is 0, and no error, if nothing defines the symbol
   */
  public record Slot(int index, Kind kind, String symbol, boolean isOptional) {}
}
