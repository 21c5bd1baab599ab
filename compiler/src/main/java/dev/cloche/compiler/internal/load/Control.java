package dev.cloche.compiler.internal.load;

/** The opcodes that shape a function's blocks, as the binary format has them. */
final class Control {
  static final int BLOCK = 0x02;
  static final int LOOP = 0x03;
  static final int IF = 0x04;
  static final int ELSE = 0x05;
  static final int TRY = 0x06;
  static final int CATCH = 0x07;
  static final int RETHROW = 0x09;
  static final int THROW_REF = 0x0A;
  static final int END = 0x0B;
  static final int BR = 0x0C;
  static final int BR_IF = 0x0D;
  static final int BR_TABLE = 0x0E;
  static final int DELEGATE = 0x18;
  static final int CATCH_ALL = 0x19;
  static final int TRY_TABLE = 0x1F;

  /** Is added to the kind of a {@code try_table}'s clause if it yields an exnref. */
  static final int CLAUSE_WITH_REFERENCE = 1;

  /** Is added to it if it names no tag. */
  static final int CLAUSE_FOR_ALL = 2;

  static final int EMPTY_BLOCK_TYPE = 0x40;

  private Control() {}
}
