package dev.cloche.compiler.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Type.INT_TYPE;

import com.dylibso.chicory.wasm.WasmModule;
import com.dylibso.chicory.wasm.types.ExternalType;
import com.dylibso.chicory.wasm.types.UnknownCustomSection;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.wasm.Memory;
import java.util.Optional;

/**
 * Finds the C stack of a module that names its stack pointer. Linkers put the stack first, or just
 * after the data, which an overflow would then overwrite without a trap.
 */
final class StackDetection {
  private static final String NAME = "__stack_pointer";
  private static final int GLOBAL_NAMES = 7;

  private StackDetection() {}

  /** Takes the bounds, if the caller knows them. */
  static Optional<StackArea> of(ModuleIndex index, Optional<CompilerOptions.StackBounds> known) {
    Optional<StackArea> found = detect(index);
    return known
        .map(
            bounds ->
                new StackArea(
                    found
                        .orElseThrow(
                            () -> new IllegalArgumentException("the module exports no " + NAME))
                        .global(),
                    bounds.low(),
                    bounds.high(),
                    bounds.high()))
        .or(() -> found);
  }

  /** The area has no top, because programs with coroutines keep further stacks on their heap. */
  private static Optional<StackArea> detect(ModuleIndex index) {
    long global =
        index.exports.stream()
            .filter(
                export -> export.exportType() == ExternalType.GLOBAL && export.name().equals(NAME))
            .mapToLong(export -> export.index())
            .findFirst()
            .orElseGet(() -> namedGlobal(index.module));
    if (global < 0 || global >= index.globalCount()) {
      return Optional.empty();
    }
    int part = index.partsOfGlobal((int) global).get(0);
    ModuleIndex.Global pointer = index.global(part);
    int start = (int) pointer.initial();
    if (!pointer.mutable()
        || !pointer.type().equals(INT_TYPE)
        || start <= 0
        || start > (long) index.memory.initial() * Memory.WASM_PAGE_BYTES) {
      return Optional.empty();
    }
    long dataEnd = Instantiation.dataEnd(index);
    return Optional.of(
        new StackArea(part, dataEnd < start ? (int) dataEnd : 0, start, Integer.MAX_VALUE));
  }

  private static long namedGlobal(WasmModule module) {
    if (!(module.customSection("name") instanceof UnknownCustomSection section)) {
      return -1;
    }
    byte[] bytes = section.bytes();
    try {
      for (var in = new ByteReader(bytes, 0, bytes.length); in.remaining() > 0; ) {
        boolean hasGlobals = in.next() == GLOBAL_NAMES;
        ByteReader names = in.slice();
        for (int left = hasGlobals ? names.count() : 0; left > 0; left--) {
          long global = names.unsigned();
          if (names.slice().holds(NAME.getBytes(UTF_8))) {
            return global;
          }
        }
      }
      return -1;
    } catch (InvalidModuleException e) {
      // A malformed custom section does not make a module invalid.
      return -1;
    }
  }
}
