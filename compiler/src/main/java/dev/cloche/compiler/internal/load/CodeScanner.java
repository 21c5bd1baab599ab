package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.types.ValType;
import dev.cloche.compiler.spi.InvalidModuleException;

/** The part of the {@link ModuleScanner} that walks instructions. */
final class CodeScanner {
  /** What translating an instruction of legacy exceptions, or lowering one of SIMD, may add. */
  private static final int HEAP_PER_EXPANSION = 1024;

  private boolean hasLegacyExceptions;
  private long expansions;

  private long locals;
  private long branchDistance;
  private long constantInstructions;
  private int nesting;

  /** What the parser keeps for the locals and constant expressions seen so far. */
  long heapBytes() {
    return 8 * locals + 64 * constantInstructions + HEAP_PER_EXPANSION * expansions;
  }

  boolean hasLegacyExceptions() {
    return hasLegacyExceptions;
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
    while (in.peek() != Control.END) {
      ModuleLimit.CONSTANT_INSTRUCTIONS.check(++constantInstructions);
      instruction(in);
    }
    in.next();
  }

  static void valueType(ByteReader in) {
    switch (in.next()) {
      case 0x7F, 0x7E, 0x7D, 0x7C, 0x7B, 0x70, 0x6F, 0x69 -> {}
      case 0x63, 0x64 -> throw Feature.FUNCTION_REFERENCES.refusal();
      case 0x6A, 0x6B, 0x6C, 0x6D, 0x6E, 0x71, 0x72, 0x73, 0x74 ->
          throw Feature.GARBAGE_COLLECTION.refusal();
      default -> throw in.malformed("unknown value type");
    }
  }

  private void instruction(ByteReader in) {
    int opcode = in.next();
    switch (opcode) {
      case Control.BLOCK, Control.LOOP, Control.IF -> openBlock(in);
      case Control.ELSE -> {}
      case Control.END -> nesting--;
      case Control.BR, Control.BR_IF -> label(in);
      case Control.BR_TABLE -> branchTable(in);
      case Control.TRY_TABLE -> tryTable(in);
      case Control.TRY, Control.CATCH, Control.CATCH_ALL, Control.RETHROW, Control.DELEGATE ->
          legacyInstruction(opcode, in);
      default -> {
        expansions += opcode == 0xFD ? 1 : 0;
        Immediates.skip(opcode, in);
      }
    }
  }

  private void legacyInstruction(int opcode, ByteReader in) {
    hasLegacyExceptions = true;
    expansions++;
    switch (opcode) {
      case Control.TRY -> openBlock(in);
      case Control.CATCH -> in.unsigned();
      case Control.RETHROW -> label(in);
      case Control.DELEGATE -> {
        nesting--;
        label(in);
      }
      default -> {}
    }
  }

  private void openBlock(ByteReader in) {
    ModuleLimit.NESTING.check(++nesting);
    int first = in.peek();
    if (first == Control.EMPTY_BLOCK_TYPE) {
      in.next();
    } else if (first > Control.EMPTY_BLOCK_TYPE && first < 0x80) {
      valueType(in);
    } else {
      // Chicory reads this index as unsigned, and so mistakes some for value types.
      long type = in.unsigned();
      if (type == Control.EMPTY_BLOCK_TYPE || ValType.isValid(type)) {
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
        case 0, 1 -> in.unsigned();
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
}
