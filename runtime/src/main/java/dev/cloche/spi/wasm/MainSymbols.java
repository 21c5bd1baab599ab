package dev.cloche.spi.wasm;

import java.util.Map;

/**
 * What a main module offers to side modules.
 *
 * @param functions those that it exports or imports
 * @param addresses where its exported data is
 * @param stackLow the lowest address of the C stack
 * @param stackHigh the highest
 */
public record MainSymbols(
    Map<String, Function> functions,
    Map<String, Integer> addresses,
    Map<String, Tag> tags,
    int stackLow,
    int stackHigh) {
  /**
   * A function, which side modules call directly.
   *
   * @param type its {@link Layout.Signature#key}
   * @param owner the internal name of the class that has its method
   */
  public record Function(String type, int reference, String owner, String method) {}

  /** A tag, with the {@link Layout.Signature#key} of its type. */
  public record Tag(String type, int index) {}
}
