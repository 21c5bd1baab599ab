package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.spi.InvalidModuleException;

/** The part of the {@link ModuleScanner} that walks instructions. */
final class CodeScanner {
  private static final int END = 0x0B;
  private static final int EMPTY_BLOCK_TYPE = 0x40;

  private long locals;
  private long branchDistance;
  private long constantInstructions;
  private int nesting;

  /** What the parser keeps for the locals and constant expressions seen so far. */
  long heapBytes() {
    return 8 * locals + 64 * constantInstructions;
  }

  void function(ByteReader in) {
    ModuleLimit.FUNCTION_BYTES.check(in.remaining());
    long ownLocals = 0;
    for (int groups = in.count(); groups > 0; groups--) {
      ownLocals += in.unsigned();
      ModuleLimit.FUNCTION_LOCALS.check(ownLocals);
      valueType(in);
    }
    locals += ownLocals;
    ModuleLimit.LOCALS.check(locals);
    nesting = 1;
    while (nesting > 0) {
      instruction(in);
    }
    if (in.remaining() > 0) {
      throw in.malformed("code after the end of a function");
    }
  }

  void constantExpression(ByteReader in) {
    nesting = 1;
    while (in.peek() != END) {
      ModuleLimit.CONSTANT_INSTRUCTIONS.check(++constantInstructions);
      instruction(in);
    }
    in.next();
  }

  static void valueType(ByteReader in) {
    switch (in.next()) {
      case 0x7F, 0x7E, 0x7D, 0x7C, 0x70, 0x6F, 0x69 -> {}
      case 0x7B -> throw Feature.SIMD.refusal();
      case 0x63, 0x64 -> throw Feature.FUNCTION_REFERENCES.refusal();
      case 0x6A, 0x6B, 0x6C, 0x6D, 0x6E, 0x71, 0x72, 0x73, 0x74 ->
          throw Feature.GARBAGE_COLLECTION.refusal();
      default -> throw in.malformed("unknown value type");
    }
  }

  /** Steps over one instruction. The cases are the shapes that immediates come in. */
  private void instruction(ByteReader in) {
    int opcode = in.next();
    switch (opcode) {
      case 0x00, 0x01, 0x05, 0x0A, 0x0F, 0x1A, 0x1B, 0xD1 -> {}
      case 0x02, 0x03, 0x04 -> openBlock(in);
      case END -> nesting--;
      case 0x0C, 0x0D -> label(in);
      case 0x0E -> branchTable(in);
      case 0x1F -> tryTable(in);
      case 0x08, 0x10, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0xD2 -> indices(in, 1);
      case 0x11 -> indices(in, 2);
      case 0x1C -> selectType(in);
      case 0x3F, 0x40 -> memoryIndex(in);
      case 0x41, 0x42 -> in.skipInteger();
      case 0x43 -> in.skip(Float.BYTES);
      case 0x44 -> in.skip(Double.BYTES);
      case 0xD0 -> heapType(in);
      case 0xFC -> bulkInstruction(in);
      case 0x06, 0x07, 0x09, 0x18, 0x19 -> throw Feature.LEGACY_EXCEPTIONS.refusal();
      case 0x12, 0x13, 0x15 -> throw Feature.TAIL_CALLS.refusal();
      case 0x14, 0xD4, 0xD5, 0xD6 -> throw Feature.FUNCTION_REFERENCES.refusal();
      case 0xD3, 0xFB -> throw Feature.GARBAGE_COLLECTION.refusal();
      case 0xE0, 0xE1, 0xE2, 0xE3, 0xE4, 0xE5 -> throw Feature.STACK_SWITCHING.refusal();
      case 0xFD -> throw Feature.SIMD.refusal();
      case 0xFE -> throw Feature.THREADS.refusal();
      default -> {
        if (opcode >= 0x28 && opcode <= 0x3E) {
          memoryArgument(in);
        } else if (opcode < 0x45 || opcode > 0xC4) {
          throw in.malformed("illegal opcode");
        }
      }
    }
  }

  private static void bulkInstruction(ByteReader in) {
    switch ((int) Math.min(in.unsigned(), 0xFF)) {
      case 0, 1, 2, 3, 4, 5, 6, 7 -> {}
      case 8 -> {
        indices(in, 1);
        memoryIndex(in);
      }
      case 10 -> {
        memoryIndex(in);
        memoryIndex(in);
      }
      case 11 -> memoryIndex(in);
      case 9, 13, 15, 16, 17 -> indices(in, 1);
      case 12, 14 -> indices(in, 2);
      case 19, 20, 21, 22 -> throw Feature.WIDE_ARITHMETIC.refusal();
      default -> throw in.malformed("illegal opcode");
    }
  }

  private void openBlock(ByteReader in) {
    ModuleLimit.NESTING.check(++nesting);
    int first = in.peek();
    if (first == EMPTY_BLOCK_TYPE) {
      in.next();
    } else if (first > EMPTY_BLOCK_TYPE && first < 0x80) {
      valueType(in);
    } else {
      // Chicory reads this index as unsigned, and so mistakes some for value types.
      long type = in.unsigned();
      if (type == EMPTY_BLOCK_TYPE || ValType.isValid(type)) {
        throw new InvalidModuleException(
            "The module has a block of type number "
                + type
                + ", which Cloche cannot read. Reorder its types, as wasm-opt does.");
      }
    }
  }

  private void tryTable(ByteReader in) {
    openBlock(in);
    int clauses = in.count();
    ModuleLimit.CATCH_CLAUSES.check(clauses);
    for (int i = 0; i < clauses; i++) {
      switch (in.next()) {
        case 0, 1 -> indices(in, 1);
        case 2, 3 -> {}
        default -> throw in.malformed("unknown catch clause");
      }
      label(in);
    }
  }

  private void branchTable(ByteReader in) {
    int entries = in.count();
    ModuleLimit.BRANCH_TABLE_ENTRIES.check(entries);
    for (int i = 0; i <= entries; i++) {
      label(in);
    }
  }

  private void label(ByteReader in) {
    long distance = in.unsigned();
    if (distance >= nesting) {
      throw in.malformed("unknown label");
    }
    branchDistance += distance;
    ModuleLimit.BRANCH_DISTANCE.check(branchDistance);
  }

  private static void selectType(ByteReader in) {
    if (in.count() != 1) {
      throw in.malformed("invalid result arity");
    }
    valueType(in);
  }

  private static void heapType(ByteReader in) {
    if (in.peek() < 0x69 || in.peek() > 0x74) {
      throw Feature.FUNCTION_REFERENCES.refusal();
    }
    valueType(in);
  }

  private static void memoryArgument(ByteReader in) {
    if (in.unsigned() >= 0x40) {
      throw Feature.MULTIPLE_MEMORIES.refusal();
    }
    indices(in, 1);
  }

  private static void memoryIndex(ByteReader in) {
    if (in.next() != 0) {
      throw Feature.MULTIPLE_MEMORIES.refusal();
    }
  }

  private static void indices(ByteReader in, int count) {
    for (int i = 0; i < count; i++) {
      in.unsigned();
    }
  }
}
