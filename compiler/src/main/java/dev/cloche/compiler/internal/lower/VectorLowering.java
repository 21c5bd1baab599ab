package dev.cloche.compiler.internal.lower;

import static java.util.Objects.requireNonNullElse;
import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Apply;
import dev.cloche.compiler.internal.ir.Expression.Constant;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Operator;
import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.spi.wasm.FloatVectorOps;
import dev.cloche.spi.wasm.VectorOps;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * Lowers SIMD. A vector is two {@code long}s on the operand stack, its low half first, so that it
 * needs no object. Most instructions become one call for each half, to the helper that has their
 * name.
 */
final class VectorLowering {
  private static final int PREFIX = 0xFD;
  private static final Expression ZERO = new Constant(LONG_TYPE, 0);

  /** A name has a shape, an operation, perhaps a source's shape, and perhaps a sign. */
  private static final Pattern NAME =
      Pattern.compile("([IFV])(\\d+)(?:x\\d+)?_(.+?)(?:_[IF](\\d+)[xX]\\d+)?(_[SU])?(_ZERO)?");

  private static final Pattern ACCESS = Pattern.compile("(LOAD|STORE)(\\d*)(x\\d+|_SPLAT|_LANE|)");
  private static final Map<List<Object>, Operator> HELPERS = new ConcurrentHashMap<>();

  private final OperandStack stack;
  private final InstructionTable scalars;
  private final Instruction instruction;
  private final boolean isFloat;
  private final int bits;
  private final String operation;
  private final int sourceBits;
  private final String sign;

  VectorLowering(Instruction instruction, OperandStack stack, InstructionTable scalars) {
    this.instruction = instruction;
    this.stack = stack;
    this.scalars = scalars;
    Matcher name = NAME.matcher(instruction.opcode().name());
    if (!name.matches()) {
      throw new IllegalArgumentException(instruction.opcode().name());
    }
    isFloat = name.group(1).equals("F");
    bits = Math.min(Long.SIZE, Integer.parseInt(name.group(2)));
    operation = name.group(3);
    sourceBits = name.group(4) == null ? bits : Integer.parseInt(name.group(4));
    sign = requireNonNullElse(name.group(5), "");
  }

  static boolean handles(OpCode opcode) {
    return opcode.opcode() >> Byte.SIZE == PREFIX;
  }

  void lower() {
    switch (operation) {
      case "CONST" -> push(immediate(0), immediate(1));
      case "SPLAT" -> splat(Helpers.toBits(laneType()).of(take(1).get(0)), bits);
      case "EXTRACT_LANE" -> extract(take(2));
      case "REPLACE_LANE" -> {
        List<Expression> operands = take(3);
        replace(
            operands, Helpers.toBits(laneType()).of(operands.get(2)), instruction.operand(0), bits);
      }
      case "SHUFFLE" -> {
        List<Expression> operands = take(4);
        pushEach(
            half ->
                call(
                    "shuffle",
                    Stream.concat(operands.stream(), Stream.of(immediate(half)))
                        .toArray(Expression[]::new)));
      }
      case "SWIZZLE" -> {
        List<Expression> operands = take(4);
        pushEach(
            half ->
                call(
                    "shuffle",
                    operands.get(0),
                    operands.get(1),
                    ZERO,
                    ZERO,
                    operands.get(2 + half)));
      }
      case "ANY_TRUE", "ALL_TRUE", "BITMASK" -> stack.push(ofBothHalves(operation, take(2)));
      case "NARROW" -> {
        List<Expression> operands = take(4);
        pushEach(half -> ofBothHalves(operation + sign, operands.subList(2 * half, 2 * half + 2)));
      }
      case "DEMOTE_LOW" -> push(ofBothHalves("DEMOTE", take(2)), ZERO);
      case "TRUNC_SAT" -> truncate();
      case "EXTEND_LOW", "EXTEND_HIGH", "EXTMUL_LOW", "EXTMUL_HIGH", "CONVERT_LOW", "PROMOTE_LOW" ->
          widen();
      case "SHL", "SHR" -> {
        List<Expression> operands = take(3);
        pushEach(
            half ->
                call(operation + sign, operands.get(half), operands.get(2), Expression.of(bits)));
      }
      default -> {
        Matcher access = ACCESS.matcher(operation);
        if (access.matches()) {
          access(access.group(1).equals("STORE"), access.group(2), access.group(3));
        } else {
          laneByLane();
        }
      }
    }
  }

  private void laneByLane() {
    int vectors =
        Operator.methodOf(owner(), InstructionTable.helperName(operation + sign))
                .getParameterCount()
            - 1;
    List<Expression> operands = take(2 * vectors);
    pushEach(
        half -> {
          Stream<Expression> halves =
              IntStream.range(0, vectors).mapToObj(vector -> operands.get(2 * vector + half));
          return new Apply(
              helper(owner(), operation + sign),
              Stream.concat(halves, Stream.of(Expression.of(bits))).toList());
        });
  }

  private void truncate() {
    List<Expression> operands = take(2);
    if (sourceBits == bits) {
      pushEach(half -> helper(FloatVectorOps.class, operation + sign).of(operands.get(half)));
    } else {
      push(
          helper(FloatVectorOps.class, "NARROWING_TRUNC_SAT" + sign)
              .of(operands.get(0), operands.get(1)),
          ZERO);
    }
  }

  private void widen() {
    int source = operation.endsWith("HIGH") ? 1 : 0;
    List<Expression> operands = take(operation.startsWith("EXTMUL") ? 4 : 2);
    pushEach(
        half -> {
          Expression wide = extended(operands.get(source), half, sourceBits);
          return switch (operation) {
            case "EXTMUL_LOW", "EXTMUL_HIGH" ->
                call(
                    "mul",
                    wide,
                    extended(operands.get(2 + source), half, sourceBits),
                    Expression.of(bits));
            case "CONVERT_LOW" ->
                helper(FloatVectorOps.class, "CONVERT_S").of(wide, Expression.of(bits));
            case "PROMOTE_LOW" -> helper(FloatVectorOps.class, "PROMOTE").of(wide);
            default -> wide;
          };
        });
  }

  private void access(boolean isStore, String size, String kind) {
    int width = size.isEmpty() ? Long.SIZE : Integer.parseInt(size);
    List<Expression> operands = take(isStore || kind.equals("_LANE") ? 3 : 1);
    Expression address = operands.get(0);
    if (isStore && kind.isEmpty()) {
      // If the high half is in bounds then so is the low, so a store that traps writes nothing.
      stack.execute(null, scalar(OpCode.I64_STORE, Long.BYTES, address, operands.get(2)));
      stack.execute(null, scalar(OpCode.I64_STORE, 0, address, operands.get(1)));
    } else if (isStore) {
      OpCode store = width == Long.SIZE ? OpCode.I64_STORE : OpCode.valueOf("I64_STORE" + width);
      stack.execute(
          null,
          scalar(store, 0, address, lane(operands.subList(1, 3), instruction.operand(3), width)));
    } else if (kind.startsWith("x")) {
      Expression narrow = load(address, Long.SIZE);
      pushEach(half -> extended(narrow, half, width));
    } else if (kind.equals("_SPLAT")) {
      splat(load(address, width), width);
    } else if (kind.equals("_LANE")) {
      replace(operands.subList(1, 3), load(address, width), instruction.operand(3), width);
    } else {
      push(
          load(address, width),
          size.isEmpty() ? scalar(OpCode.I64_LOAD, Long.BYTES, address) : ZERO);
    }
  }

  private Expression load(Expression address, int width) {
    return stack.evaluate(
        scalar(
            width == Long.SIZE ? OpCode.I64_LOAD : OpCode.valueOf("I64_LOAD" + width + "_U"),
            0,
            address));
  }

  private Expression scalar(OpCode opcode, int further, Expression... operands) {
    var access =
        new Instruction(
            instruction.address(), opcode, new long[] {0, instruction.operand(1) + further, 0});
    return scalars.ruleFor(opcode).build().apply(access, List.of(operands));
  }

  private void splat(Expression value, int width) {
    Expression half = stack.evaluate(call("splat", value, Expression.of(width)));
    push(half, half);
  }

  private void extract(List<Expression> vector) {
    stack.push(Helpers.fromBits(laneType()).of(lane(vector, instruction.operand(0), bits)));
  }

  private Expression lane(List<Expression> vector, long lane, int width) {
    long shift = lane * width;
    return call(
        sign.equals("_S") ? "signedLane" : "unsignedLane",
        vector.get((int) shift / Long.SIZE),
        Expression.of(shift % Long.SIZE),
        Expression.of(width));
  }

  private void replace(List<Expression> vector, Expression value, long lane, int width) {
    long shift = lane * width;
    pushEach(
        half ->
            half == shift / Long.SIZE
                ? call(
                    "replace",
                    vector.get(half),
                    value,
                    Expression.of(shift % Long.SIZE),
                    Expression.of(width))
                : vector.get(half));
  }

  private Expression extended(Expression source, int half, int width) {
    return call(
        sign.equals("_S") ? "EXTEND_S" : "EXTEND_U",
        source,
        Expression.of((long) half * Integer.SIZE),
        Expression.of(width));
  }

  private Expression ofBothHalves(String name, List<Expression> vector) {
    return helper(owner(), name).of(vector.get(0), vector.get(1), Expression.of(bits));
  }

  private Type laneType() {
    if (isFloat) {
      return bits == Long.SIZE ? DOUBLE_TYPE : FLOAT_TYPE;
    }
    return bits == Long.SIZE ? LONG_TYPE : INT_TYPE;
  }

  private Class<?> owner() {
    return isFloat ? FloatVectorOps.class : VectorOps.class;
  }

  private Expression immediate(int index) {
    return new Constant(LONG_TYPE, instruction.operand(index));
  }

  /** Pops operands that may be used more than once. */
  private List<Expression> take(int count) {
    List<Expression> operands = stack.peekSettled(count);
    stack.truncate(stack.height() - count);
    return operands;
  }

  private void pushEach(IntFunction<Expression> halves) {
    push(halves.apply(0), halves.apply(1));
  }

  private void push(Expression low, Expression high) {
    stack.push(low);
    stack.push(high);
  }

  private static Expression call(String name, Expression... operands) {
    return helper(VectorOps.class, name).of(operands);
  }

  /** Takes the helper's name, or the part of an opcode's that it comes from. */
  private static Operator helper(Class<?> owner, String name) {
    return HELPERS.computeIfAbsent(
        List.of(owner, name),
        unused ->
            Operator.helper(
                    owner,
                    Character.isLowerCase(name.charAt(0))
                        ? name
                        : InstructionTable.helperName(name),
                    Effect.NONE)
                .weighing(30));
  }
}
