package dev.cloche.compiler.internal.load;

/** Steps over the immediates of the instructions that neither open a block nor name a label. */
final class Immediates {
  private static final int VECTOR_BYTES = 16;

  private Immediates() {}

  /** The cases are the shapes that immediates come in. */
  static void skip(int opcode, ByteReader in) {
    switch (opcode) {
      case 0x00, 0x01, 0x0A, 0x0F, 0x1A, 0x1B, 0xD1 -> {}
      case 0x08, 0x10, 0x12, 0x20, 0x21, 0x22, 0x23, 0x24, 0x25, 0x26, 0xD2 -> indices(in, 1);
      case 0x11, 0x13 -> indices(in, 2);
      case 0x1C -> selectType(in);
      case 0x3F, 0x40 -> memoryIndex(in);
      case 0x41, 0x42 -> in.skipInteger();
      case 0x43 -> in.skip(Float.BYTES);
      case 0x44 -> in.skip(Double.BYTES);
      case 0xD0 -> heapType(in);
      case 0xFC -> bulkInstruction(in);
      case 0xFD -> vectorInstruction(in);
      case 0x14, 0x15, 0xD4, 0xD5, 0xD6 -> throw Feature.FUNCTION_REFERENCES.refusal();
      case 0xD3, 0xFB -> throw Feature.GARBAGE_COLLECTION.refusal();
      case 0xE0, 0xE1, 0xE2, 0xE3, 0xE4, 0xE5 -> throw Feature.STACK_SWITCHING.refusal();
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

  private static void vectorInstruction(ByteReader in) {
    long opcode = in.unsigned();
    if (opcode > 0xFF) {
      throw Feature.RELAXED_SIMD.refusal();
    }
    if (opcode <= 0x0B || (opcode >= 0x54 && opcode <= 0x5D)) {
      memoryArgument(in);
    }
    if (opcode == 0x0C) {
      in.skip(VECTOR_BYTES);
    } else if (opcode == 0x0D) {
      lanes(in, VECTOR_BYTES);
    } else if ((opcode >= 0x15 && opcode <= 0x22) || (opcode >= 0x54 && opcode <= 0x5B)) {
      lanes(in, 1);
    }
  }

  /** The parser would read a large one as negative, or as the start of a longer number. */
  private static void lanes(ByteReader in, int count) {
    for (int i = 0; i < count; i++) {
      if (in.next() >= 2 * VECTOR_BYTES) {
        throw in.malformed("invalid lane index");
      }
    }
  }

  private static void selectType(ByteReader in) {
    if (in.count() != 1) {
      throw in.malformed("invalid result arity");
    }
    CodeScanner.valueType(in);
  }

  private static void heapType(ByteReader in) {
    if (in.peek() < 0x69 || in.peek() > 0x74) {
      throw Feature.FUNCTION_REFERENCES.refusal();
    }
    CodeScanner.valueType(in);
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
