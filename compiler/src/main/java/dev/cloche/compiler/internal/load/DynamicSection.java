package dev.cloche.compiler.internal.load;

import dev.cloche.compiler.spi.External;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Memory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * The {@code dylink.0} section that a side module starts with.
 *
 * @param weakImports the symbols that may stay undefined
 */
public record DynamicSection(
    int memoryBytes,
    int alignment,
    int tableEntries,
    List<String> libraries,
    Set<String> weakImports) {
  private static final int HEADER_BYTES = 8;
  private static final int SIZES = 1;
  private static final int NEEDED = 2;
  private static final int IMPORT_FLAGS = 4;
  private static final int WEAK = 1;

  /** Reads it from a module that has been scanned. */
  public static DynamicSection of(byte[] wasm) {
    var module = new ByteReader(wasm, HEADER_BYTES, wasm.length);
    ByteReader in = module.next() == 0 ? module.slice() : null;
    if (in == null || !in.name().equals("dylink.0")) {
      throw new InvalidModuleException(
          "The module is not a side module: it has no dylink.0 section.");
    }
    long memoryBytes = 0;
    long alignment = 1;
    long tableEntries = 0;
    List<String> libraries = new ArrayList<>();
    Set<String> weakImports = new TreeSet<>();
    while (in.remaining() > 0) {
      int kind = in.next();
      ByteReader part = in.slice();
      if (kind == SIZES) {
        memoryBytes = part.unsigned();
        alignment = 1L << Math.min(Integer.SIZE, part.unsigned());
        tableEntries = part.unsigned();
      } else if (kind == NEEDED) {
        for (int left = part.count(); left > 0; left--) {
          libraries.add(part.name());
          ModuleLimit.LIBRARIES.check(libraries.size());
        }
      } else if (kind == IMPORT_FLAGS) {
        for (int left = part.count(); left > 0; left--) {
          part.slice();
          String symbol = part.name();
          if ((part.unsigned() & WEAK) != 0) {
            weakImports.add(symbol);
            ModuleLimit.IMPORTS.check(weakImports.size());
          }
        }
      }
    }
    ModuleLimit.STATIC_BYTES.check(memoryBytes + alignment);
    ModuleLimit.TABLE_ENTRIES.check(tableEntries);
    return new DynamicSection(
        (int) memoryBytes, (int) alignment, (int) tableEntries, libraries, weakImports);
  }

  /** Grants the imports of a side module, with every base and every address at 0. */
  public Optional<External> grant(String module, String name) {
    return Optional.ofNullable(
        switch (module) {
          case "GOT.mem", "GOT.func" -> new External.Global(0);
          case "env" ->
              switch (name) {
                case "memory" ->
                    new External.Storage(-Math.floorDiv(-memoryBytes, Memory.WASM_PAGE_BYTES), 0);
                case "__indirect_function_table" -> new External.Storage(tableEntries, 0);
                case "__memory_base", "__table_base", "__stack_pointer" -> new External.Global(0);
                default -> new External.Tag();
              };
          default -> null;
        });
  }
}
