package dev.cloche.spi.wasm;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What never changes about a module.
 *
 * @param signatures the distinct function types
 * @param firstReferences the lowest reference among each signature's functions, which rise
 *     together, and then the one past the last
 * @param functions the exported functions, by name
 * @param globals the index of each exported global, by name
 * @param start the function to run before any other, if there is one
 * @param stackLow the lowest address of the C stack, or 0 if it has no known area
 * @param maxMemoryPages the module's own bound on its memory, in pages of 64 KiB
 * @param maxTableSizes the module's own bound on each table
 * @param tagSizes the number of values in the payload of each tag
 * @param dataSegments the bytes of each segment; empty unless it is passive
 * @param elementSegments the references of each segment; empty unless it is passive
 */
@SuppressWarnings("ArrayRecordComponent")
public record Layout(
    List<Signature> signatures,
    int[] firstReferences,
    Map<String, Callee> functions,
    Map<String, Integer> globals,
    Optional<Callee> start,
    int stackLow,
    int maxMemoryPages,
    List<Integer> maxTableSizes,
    List<Integer> tagSizes,
    List<byte[]> dataSegments,
    List<int[]> elementSegments) {

  /**
   * A function type, with a letter for each value: {@code I}, {@code J}, {@code F} and {@code D} as
   * in the JVM, {@code R} for funcref, {@code X} for externref and {@code E} for exnref.
   */
  public record Signature(String parameters, String results) {
    /** The most that {@link Code#call} passes. */
    public static final int MAX_SHORT_PARAMETERS = 4;

    /** A number for the type if {@link Code#call} can take it, and otherwise 0. */
    public int shortCode() {
      boolean isShort =
          parameters.length() <= MAX_SHORT_PARAMETERS && key().matches("[IJFD]*:[IJFD]?");
      return isShort
          ? key().chars().reduce(0, (code, letter) -> code * 8 + "?IJFD:".indexOf(letter))
          : 0;
    }

    /** Equal for equal types, in whichever module. */
    public String key() {
      return parameters + ":" + results;
    }
  }

  /** A function that the host can call: an index into {@link #signatures}, and its reference. */
  public record Callee(int signature, int reference) {}

  /** Returns an exported function that is known to exist. */
  public Callee function(String name) {
    Callee callee = functions.get(name);
    if (callee == null) {
      throw new IllegalArgumentException("the module exports no function named " + name);
    }
    return callee;
  }
}
