package dev.cloche.compiler.internal.load;

import dev.cloche.compiler.spi.InvalidModuleException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.Consumer;

/**
 * Walks a module once, allocating nothing for its contents, before the real parser sees it. That
 * parser trusts counts, so this checks each against the bytes left and the {@link ModuleLimit}s,
 * and it refuses each missing {@link Feature} by name.
 */
final class ModuleScanner {
  private static final byte[] MAGIC = {0, 'a', 's', 'm'};
  private static final long HEAP_PER_CODE_BYTE = 64;
  private static final long HEAP_PER_ELEMENT = 150;

  private final ModuleLimit codeLimit;
  private final CodeScanner code = new CodeScanner();
  private int moduleBytes;
  private int codeBytes;
  private int memories;
  private int tables;
  private long tableEntries;
  private long elements;

  ModuleScanner(ModuleLimit codeLimit) {
    this.codeLimit = codeLimit;
  }

  boolean hasLegacyExceptions() {
    return code.hasLegacyExceptions();
  }

  /** Roughly the most heap that parsing and compiling the scanned module takes. */
  long heapBytes() {
    return 3L * moduleBytes
        + HEAP_PER_CODE_BYTE * codeBytes
        + HEAP_PER_ELEMENT * elements
        + Integer.BYTES * tableEntries
        + code.heapBytes();
  }

  void scan(byte[] wasm) {
    moduleBytes = wasm.length;
    ModuleLimit.BYTES.check(wasm.length);
    if (wasm.length < 8 || !Arrays.equals(wasm, 0, 4, MAGIC, 0, 4)) {
      throw new InvalidModuleException("This is not a WebAssembly module in the binary format.");
    }
    if (wasm[6] == 1) {
      throw Feature.COMPONENTS.refusal();
    }
    var in = new ByteReader(wasm, 8, wasm.length);
    var seen = new BitSet();
    while (in.remaining() > 0) {
      int id = in.next();
      if (id != 0 && seen.get(id)) {
        throw in.malformed("a section appears twice");
      }
      seen.set(id);
      section(id, in.slice());
    }
  }

  private void section(int id, ByteReader in) {
    switch (id) {
      case 0 -> name(in);
      case 1 -> each(in, ModuleLimit.TYPES, ModuleScanner::type);
      case 2 -> each(in, ModuleLimit.IMPORTS, this::importEntry);
      case 3 -> each(in, ModuleLimit.FUNCTIONS, ByteReader::unsigned);
      case 4 -> each(in, ModuleLimit.TABLES, this::table);
      case 5 -> each(in, ModuleLimit.TABLES, this::memory);
      case 6 -> each(in, ModuleLimit.GLOBALS, this::global);
      case 7 -> each(in, ModuleLimit.EXPORTS, ModuleScanner::export);
      case 8, 12 -> in.unsigned();
      case 9 -> each(in, ModuleLimit.SEGMENTS, this::elementSegment);
      case 10 -> {
        codeBytes = in.remaining();
        codeLimit.check(codeBytes);
        each(in, ModuleLimit.FUNCTIONS, body -> code.function(body.slice()));
      }
      case 11 -> each(in, ModuleLimit.SEGMENTS, this::dataSegment);
      case 13 -> each(in, ModuleLimit.TAGS, ModuleScanner::tag);
      default -> throw in.malformed("unknown section " + id);
    }
  }

  private static void each(ByteReader in, ModuleLimit limit, Consumer<ByteReader> entry) {
    int count = in.count();
    limit.check(count);
    for (int i = 0; i < count; i++) {
      entry.accept(in);
    }
  }

  private static void name(ByteReader in) {
    ModuleLimit.NAME_BYTES.check(in.slice().remaining());
  }

  private static void type(ByteReader in) {
    switch (in.next()) {
      case 0x60 -> {
        each(in, ModuleLimit.VALUES, CodeScanner::valueType);
        each(in, ModuleLimit.VALUES, CodeScanner::valueType);
      }
      case 0x4E, 0x4F, 0x50, 0x5E, 0x5F -> throw Feature.GARBAGE_COLLECTION.refusal();
      default -> throw in.malformed("unknown kind of type");
    }
  }

  private void importEntry(ByteReader in) {
    name(in);
    name(in);
    switch (in.next()) {
      case 0 -> in.unsigned();
      case 1 -> table(in);
      case 2 -> memory(in);
      case 3 -> globalType(in);
      case 4 -> tag(in);
      default -> throw in.malformed("unknown kind of import");
    }
  }

  private void table(ByteReader in) {
    if (in.peek() == 0x40) {
      throw Feature.FUNCTION_REFERENCES.refusal();
    }
    CodeScanner.valueType(in);
    tableEntries += initialSize(in);
    ModuleLimit.TABLES.check(++tables);
    ModuleLimit.TABLE_ENTRIES.check(tableEntries);
  }

  private void memory(ByteReader in) {
    if (++memories > 1) {
      throw Feature.MULTIPLE_MEMORIES.refusal();
    }
    initialSize(in);
  }

  private static long initialSize(ByteReader in) {
    int flags = in.next();
    switch (flags) {
      case 0, 1 -> {}
      case 2, 3 -> throw Feature.THREADS.refusal();
      case 4, 5, 6, 7 -> throw Feature.MEMORY64.refusal();
      case 8, 9 -> throw Feature.CUSTOM_PAGE_SIZES.refusal();
      default -> throw in.malformed("unknown kind of limits");
    }
    long initial = in.unsigned();
    if (flags == 1) {
      in.unsigned();
    }
    return initial;
  }

  private static void globalType(ByteReader in) {
    CodeScanner.valueType(in);
    in.next();
  }

  private void global(ByteReader in) {
    globalType(in);
    code.constantExpression(in);
  }

  private static void tag(ByteReader in) {
    in.next();
    in.unsigned();
  }

  private static void export(ByteReader in) {
    name(in);
    in.next();
    in.unsigned();
  }

  private void elementSegment(ByteReader in) {
    long flags = in.unsigned();
    if (flags > 7) {
      throw in.malformed("unknown kind of element segment");
    }
    boolean holdsExpressions = (flags & 4) != 0;
    if ((flags & 3) == 2) {
      in.unsigned();
    }
    if ((flags & 1) == 0) {
      code.constantExpression(in);
    }
    if ((flags & 3) != 0) {
      if (holdsExpressions) {
        CodeScanner.valueType(in);
      } else if (in.next() != 0) {
        throw in.malformed("unknown kind of element");
      }
    }
    each(
        in,
        ModuleLimit.ELEMENTS,
        element -> {
          ModuleLimit.ELEMENTS.check(++elements);
          if (holdsExpressions) {
            code.constantExpression(element);
          } else {
            element.unsigned();
          }
        });
  }

  private void dataSegment(ByteReader in) {
    long mode = in.unsigned();
    if (mode > 2) {
      throw in.malformed("unknown kind of data segment");
    }
    if (mode == 2) {
      in.unsigned();
    }
    if (mode != 1) {
      code.constantExpression(in);
    }
    in.slice();
  }
}
