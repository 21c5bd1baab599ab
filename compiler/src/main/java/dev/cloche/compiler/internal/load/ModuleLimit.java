package dev.cloche.compiler.internal.load;

import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Instance;
import java.util.Locale;

/** The most that a module may have of each thing that costs the host memory or time to compile. */
public enum ModuleLimit {
  BYTES("bytes", 64 << 20),
  CODE_BYTES("bytes of code", 8 << 20),
  SIDE_CODE_BYTES("bytes of code", 32 << 20),
  FUNCTION_BYTES("bytes of code in one function", 1 << 20),
  TYPES("types", 10_000),
  FUNCTIONS("functions", 100_000),
  IMPORTS("imports", 10_000),
  EXPORTS("exports", 100_000),
  GLOBALS("globals", 100_000),
  TAGS("tags", 10_000),
  TABLES("tables", 100),
  TABLE_ENTRIES("initial table entries", 1_000_000),
  STATIC_BYTES("bytes of static data", 128 << 20),
  LIBRARIES("libraries that it needs", 100),
  SEGMENTS("segments in one section", 100_000),
  ELEMENTS("entries in element segments", 1_000_000),
  CONSTANT_INSTRUCTIONS("instructions in constant expressions", 1_000_000),
  NAME_BYTES("bytes in one name", 10_000),
  VALUES("parameters or results in one type, counting a vector as two", Instance.MAX_VALUES),
  FUNCTION_LOCALS("locals in one function", 10_000),
  LOCALS("locals", 2_000_000),
  NESTING("nested blocks", 5_000),
  CATCH_CLAUSES("clauses in one try_table", 1_000),
  BRANCH_TABLE_ENTRIES("entries in one br_table", 65_520),
  BRANCH_DISTANCE("blocks left by branches, in total", 200_000_000),
  STATEMENTS("statements in one function, once lowered", 500_000),
  DATAFLOW("blocks times variables in one function", 1 << 29),
  FRAME_FIELDS("values live at once in one function", 12_000),
  REGIONS("methods for one function", 60_000);

  private final String things;
  private final long maximum;

  ModuleLimit(String things, long maximum) {
    this.things = things;
    this.maximum = maximum;
  }

  /** Refuses the module if {@code count} is too many. */
  public void check(long count) {
    if (count > maximum) {
      throw new InvalidModuleException(
          String.format(
              Locale.ROOT,
              "The module has more than %,d %s, which is the limit.",
              maximum,
              things));
    }
  }
}
