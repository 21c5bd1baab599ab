package dev.cloche.javascript.internal.hot;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A function as the guest describes it: the header of sampling.c, a byte for each argument and
 * variable that says whether a closure captures it, the constants that are numbers, and the
 * bytecode.
 */
final class GuestFunction {
  static final int MAX_DESCRIPTION_BYTES = 128 << 10;
  static final int MAX_OPERANDS = Long.SIZE - 1;

  private static final int HEADER_BYTES = 9 * Integer.BYTES;
  private static final int MAX_COUNT = 0xFFFF;
  private static final int MAX_VARIABLES = 2000;

  /** Whether calls are to enter it, or only its loops are compiled. */
  final boolean isWhole;

  final boolean isStrict;
  final boolean delegates;
  final int argumentCount;
  final int variableCount;
  final int operandCount;
  final int capturedCount;
  final int closedOverCount;
  final List<Op> ops = new ArrayList<>();

  private final byte[] isCaptured;
  private final long[] constants;

  GuestFunction(byte[] description, List<Toolkit.Opcode> opcodes) {
    ByteBuffer in = ByteBuffer.wrap(description).order(ByteOrder.LITTLE_ENDIAN);
    Uncompilable.unless(in.remaining() > HEADER_BYTES, "it has no header");
    isWhole = count(in, 1) == 1;
    isStrict = count(in, 1) == 1;
    argumentCount = count(in, MAX_VARIABLES);
    variableCount = count(in, MAX_VARIABLES);
    operandCount = count(in, MAX_OPERANDS);
    capturedCount = count(in, MAX_VARIABLES);
    closedOverCount = count(in, MAX_COUNT);
    isCaptured = new byte[argumentCount + variableCount];
    constants = new long[count(in, MAX_DESCRIPTION_BYTES / Long.BYTES)];
    int length = count(in, MAX_COUNT);
    Uncompilable.unless(
        length > 0 && in.remaining() == isCaptured.length + Long.BYTES * constants.length + length,
        "its length is not what its header says");
    in.get(isCaptured);
    Arrays.setAll(constants, unused -> in.getLong());
    for (ByteBuffer code = in.slice().order(ByteOrder.LITTLE_ENDIAN); code.hasRemaining(); ) {
      Op op = Op.read(code, opcodes);
      Uncompilable.unless(hasIndexInRange(op), "it uses what it does not have");
      ops.add(op);
    }
    delegates = ops.stream().anyMatch(op -> op.is("iterator_next"));
  }

  boolean isArgumentCaptured(int index) {
    return isCaptured[index] != 0;
  }

  boolean isVariableCaptured(int index) {
    return isCaptured[argumentCount + index] != 0;
  }

  /** A constant, if it is a number. */
  Optional<Term> number(int index) {
    return Optional.<Term>of(new Term.Bits(constants[index]))
        .filter(constant -> !constant.equals(Term.Bits.UNDEFINED));
  }

  private static int count(ByteBuffer in, int max) {
    int count = in.getInt();
    Uncompilable.unless(count >= 0 && count <= max, "it is too large");
    return count;
  }

  private boolean hasIndexInRange(Op op) {
    if (op.usesVariable()) {
      return op.operand() < variableCount;
    } else if (op.name().endsWith("_arg")) {
      return op.operand() < argumentCount;
    } else if (op.is("push_const")) {
      return op.operand() >= 0 && op.operand() < constants.length;
    }
    return !op.name().matches("..._var_ref.*") || op.operand() < closedOverCount;
  }
}
