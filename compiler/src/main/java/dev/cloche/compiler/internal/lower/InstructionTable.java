package dev.cloche.compiler.internal.lower;

import static com.dylibso.chicory.wasm.types.OpCode.*;
import static dev.cloche.compiler.internal.ir.Helpers.*;
import static dev.cloche.compiler.internal.ir.Operator.Effect.NONE;
import static dev.cloche.compiler.internal.ir.Operator.Effect.ORDERED;
import static dev.cloche.compiler.internal.ir.Operator.opcode;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.*;
import static org.objectweb.asm.Type.DOUBLE_TYPE;
import static org.objectweb.asm.Type.FLOAT_TYPE;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.LONG_TYPE;

import com.dylibso.chicory.wasm.types.Instruction;
import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Apply;
import dev.cloche.compiler.internal.ir.Expression.Compare;
import dev.cloche.compiler.internal.ir.Expression.Constant;
import dev.cloche.compiler.internal.ir.Operator;
import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.spi.wasm.InterpreterMemoryOps;
import dev.cloche.spi.wasm.MemoryOps;
import dev.cloche.spi.wasm.NumericOps;
import dev.cloche.spi.wasm.TableOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** What each instruction becomes, for all that neither branch nor depend on the module. */
final class InstructionTable {
  /** Pops {@code arity} operands, and builds an expression from them and the immediates. */
  record Rule(int arity, BiFunction<Instruction, List<Expression>, Expression> build) {}

  private static final Pattern UNDERSCORE = Pattern.compile("_(.)");
  private static final int ACCESS_WEIGHT = 16;
  private static final Operator PROMOTE = opcode(DOUBLE_TYPE, F2D);
  private static final Operator DEMOTE = opcode(FLOAT_TYPE, D2F);
  private static final Operator EXTEND_UNSIGNED =
      new Operator(
          LONG_TYPE,
          NONE,
          4,
          code -> {
            code.visitInsn(I2L);
            code.lconst(0xFFFFFFFFL);
            code.visitInsn(LAND);
          });

  private static final Operator ADD = opcode(INT_TYPE, IADD);

  /** For any module. */
  static final InstructionTable EXACT = new InstructionTable(false);

  /** For the bundled interpreters, whose memory accesses check less. */
  static final InstructionTable INTERPRETER = new InstructionTable(true);

  private final Map<OpCode, Rule> rules = new EnumMap<>(OpCode.class);

  private final boolean forInterpreter;

  private InstructionTable(boolean forInterpreter) {
    this.forInterpreter = forInterpreter;
    addConstants();
    addComparisons();
    addIntegerArithmetic();
    addFloatArithmetic();
    addConversions();
    addMemoryAccesses();
    addBulkOperations();
  }

  Rule ruleFor(OpCode opcode) {
    return requireNonNull(rules.get(opcode), opcode.name());
  }

  private void addConstants() {
    constant(I32_CONST, INT_TYPE);
    constant(I64_CONST, LONG_TYPE);
    constant(F32_CONST, FLOAT_TYPE);
    constant(F64_CONST, DOUBLE_TYPE);
    rules.put(REF_NULL, new Rule(0, (instruction, none) -> Expression.of(0)));
  }

  private void addComparisons() {
    compare(IFEQ, false, I32_EQ, I64_EQ, F32_EQ, F64_EQ);
    compare(IFNE, false, I32_NE, I64_NE, F32_NE, F64_NE);
    compare(IFLT, false, I32_LT_S, I64_LT_S, F32_LT, F64_LT);
    compare(IFGT, false, I32_GT_S, I64_GT_S, F32_GT, F64_GT);
    compare(IFLE, false, I32_LE_S, I64_LE_S, F32_LE, F64_LE);
    compare(IFGE, false, I32_GE_S, I64_GE_S, F32_GE, F64_GE);
    compare(IFLT, true, I32_LT_U, I64_LT_U);
    compare(IFGT, true, I32_GT_U, I64_GT_U);
    compare(IFLE, true, I32_LE_U, I64_LE_U);
    compare(IFGE, true, I32_GE_U, I64_GE_U);
    put(
        new Rule(1, (instruction, operand) -> isZero(operand.get(0))),
        I32_EQZ,
        I64_EQZ,
        REF_IS_NULL);
  }

  private void addIntegerArithmetic() {
    integers(I32_ADD, I64_ADD, IADD);
    integers(I32_SUB, I64_SUB, ISUB);
    integers(I32_MUL, I64_MUL, IMUL);
    integers(I32_AND, I64_AND, IAND);
    integers(I32_OR, I64_OR, IOR);
    integers(I32_XOR, I64_XOR, IXOR);
    shifts(I32_SHL, I64_SHL, ISHL);
    shifts(I32_SHR_S, I64_SHR_S, ISHR);
    shifts(I32_SHR_U, I64_SHR_U, IUSHR);
    rotations(I32_ROTL, I64_ROTL, "rotateLeft");
    rotations(I32_ROTR, I64_ROTR, "rotateRight");
    bitCounts(I32_CLZ, I64_CLZ, "numberOfLeadingZeros");
    bitCounts(I32_CTZ, I64_CTZ, "numberOfTrailingZeros");
    bitCounts(I32_POPCNT, I64_POPCNT, "bitCount");
    numerics(ORDERED, I32_DIV_S, I32_DIV_U, I32_REM_S, I32_REM_U);
    numerics(ORDERED, I64_DIV_S, I64_DIV_U, I64_REM_S, I64_REM_U);
  }

  /** Widening a float is exact, and so is narrowing any of these results. */
  private void addFloatArithmetic() {
    floats(F32_ADD, F64_ADD, FADD);
    floats(F32_SUB, F64_SUB, FSUB);
    floats(F32_MUL, F64_MUL, FMUL);
    floats(F32_DIV, F64_DIV, FDIV);
    numerics(NONE, F32_ABS, F32_NEG, F32_COPYSIGN, F32_MIN, F32_MAX);
    numerics(NONE, F64_ABS, F64_NEG, F64_COPYSIGN, F64_MIN, F64_MAX);
    roundings(F32_CEIL, F64_CEIL, numeric(F64_CEIL, NONE));
    roundings(F32_FLOOR, F64_FLOOR, numeric(F64_FLOOR, NONE));
    roundings(F32_TRUNC, F64_TRUNC, numeric(F64_TRUNC, NONE));
    roundings(F32_NEAREST, F64_NEAREST, numeric(F64_NEAREST, NONE));
    roundings(F32_SQRT, F64_SQRT, intrinsic(Math.class, "sqrt"));
  }

  private void addConversions() {
    Operator byteToInt = opcode(INT_TYPE, I2B);
    Operator shortToInt = opcode(INT_TYPE, I2S);
    unary(I32_WRAP_I64, WRAP);
    unary(I64_EXTEND_I32_S, EXTEND);
    unary(I64_EXTEND_I32_U, EXTEND_UNSIGNED);
    unary(I32_EXTEND_8_S, byteToInt);
    unary(I32_EXTEND_16_S, shortToInt);
    unary(I64_EXTEND_8_S, WRAP.then(byteToInt).then(EXTEND));
    unary(I64_EXTEND_16_S, WRAP.then(shortToInt).then(EXTEND));
    unary(I64_EXTEND_32_S, WRAP.then(EXTEND));
    truncations(I32_TRUNC_F32_S, I32_TRUNC_F64_S, numeric(I32_TRUNC_F64_S, ORDERED));
    truncations(I32_TRUNC_F32_U, I32_TRUNC_F64_U, numeric(I32_TRUNC_F64_U, ORDERED));
    truncations(I64_TRUNC_F32_S, I64_TRUNC_F64_S, numeric(I64_TRUNC_F64_S, ORDERED));
    truncations(I64_TRUNC_F32_U, I64_TRUNC_F64_U, numeric(I64_TRUNC_F64_U, ORDERED));
    truncations(I32_TRUNC_SAT_F32_S, I32_TRUNC_SAT_F64_S, opcode(INT_TYPE, D2I));
    truncations(I32_TRUNC_SAT_F32_U, I32_TRUNC_SAT_F64_U, numeric(I32_TRUNC_SAT_F64_U, NONE));
    truncations(I64_TRUNC_SAT_F32_S, I64_TRUNC_SAT_F64_S, opcode(LONG_TYPE, D2L));
    truncations(I64_TRUNC_SAT_F32_U, I64_TRUNC_SAT_F64_U, numeric(I64_TRUNC_SAT_F64_U, NONE));
    unary(F32_CONVERT_I32_S, opcode(FLOAT_TYPE, I2F));
    unary(F32_CONVERT_I32_U, EXTEND_UNSIGNED.then(opcode(FLOAT_TYPE, L2F)));
    unary(F32_CONVERT_I64_S, opcode(FLOAT_TYPE, L2F));
    unary(F64_CONVERT_I32_S, opcode(DOUBLE_TYPE, I2D));
    unary(F64_CONVERT_I32_U, EXTEND_UNSIGNED.then(opcode(DOUBLE_TYPE, L2D)));
    unary(F64_CONVERT_I64_S, opcode(DOUBLE_TYPE, L2D));
    numerics(NONE, F32_CONVERT_I64_U, F64_CONVERT_I64_U);
    unary(F32_DEMOTE_F64, DEMOTE);
    unary(F64_PROMOTE_F32, PROMOTE);
    unary(I32_REINTERPRET_F32, FLOAT_TO_BITS);
    unary(I64_REINTERPRET_F64, DOUBLE_TO_BITS);
    unary(F32_REINTERPRET_I32, FLOAT_FROM_BITS);
    unary(F64_REINTERPRET_I64, DOUBLE_FROM_BITS);
  }

  private void addMemoryAccesses() {
    Stream.of(
            I32_LOAD,
            I64_LOAD,
            F32_LOAD,
            F64_LOAD,
            I32_LOAD8_S,
            I32_LOAD8_U,
            I32_LOAD16_S,
            I32_LOAD16_U)
        .forEach(load -> rules.put(load, access(1, accessor(load))));
    Stream.of(I32_STORE, I64_STORE, F32_STORE, F64_STORE, I32_STORE8, I32_STORE16)
        .forEach(store -> rules.put(store, access(2, accessor(store))));
    rules.put(I64_LOAD8_S, access(1, accessor(I32_LOAD8_S).then(EXTEND)));
    rules.put(I64_LOAD8_U, access(1, accessor(I32_LOAD8_U).then(EXTEND)));
    rules.put(I64_LOAD16_S, access(1, accessor(I32_LOAD16_S).then(EXTEND)));
    rules.put(I64_LOAD16_U, access(1, accessor(I32_LOAD16_U).then(EXTEND)));
    rules.put(I64_LOAD32_S, access(1, accessor(I32_LOAD).then(EXTEND)));
    rules.put(I64_LOAD32_U, access(1, accessor(I32_LOAD).then(EXTEND_UNSIGNED)));
    narrowStore(I64_STORE8, I32_STORE8);
    narrowStore(I64_STORE16, I32_STORE16);
    narrowStore(I64_STORE32, I32_STORE);
  }

  private void addBulkOperations() {
    onInstance(MemoryOps.class, 0, MEMORY_SIZE, MEMORY_GROW, MEMORY_COPY, MEMORY_FILL);
    onInstance(MemoryOps.class, 1, MEMORY_INIT, DATA_DROP);
    onInstance(
        TableOps.class, 1, TABLE_GET, TABLE_SET, TABLE_SIZE, TABLE_GROW, TABLE_FILL, ELEM_DROP);
    onInstance(TableOps.class, 2, TABLE_COPY, TABLE_INIT);
  }

  private static Expression isZero(Expression value) {
    return new Compare(IFEQ, false, List.of(value, new Constant(value.type(), 0)));
  }

  private void put(Rule rule, OpCode... opcodes) {
    Stream.of(opcodes).forEach(opcode -> rules.put(opcode, rule));
  }

  private void constant(OpCode opcode, Type type) {
    put(new Rule(0, (instruction, none) -> new Constant(type, instruction.operand(0))), opcode);
  }

  private void compare(int relation, boolean unsigned, OpCode... opcodes) {
    put(new Rule(2, (instruction, operands) -> new Compare(relation, unsigned, operands)), opcodes);
  }

  private void apply(OpCode opcode, int arity, Operator operator) {
    put(new Rule(arity, (instruction, operands) -> new Apply(operator, operands)), opcode);
  }

  private void unary(OpCode opcode, Operator operator) {
    apply(opcode, 1, operator);
  }

  private void integers(OpCode narrow, OpCode wide, int intOpcode) {
    apply(narrow, 2, opcode(INT_TYPE, intOpcode));
    apply(wide, 2, opcode(LONG_TYPE, LONG_TYPE.getOpcode(intOpcode)));
  }

  private void shifts(OpCode narrow, OpCode wide, int intOpcode) {
    apply(narrow, 2, opcode(INT_TYPE, intOpcode));
    apply(wide, 2, WRAP.then(opcode(LONG_TYPE, LONG_TYPE.getOpcode(intOpcode))));
  }

  private void rotations(OpCode narrow, OpCode wide, String method) {
    apply(narrow, 2, intrinsic(Integer.class, method));
    apply(wide, 2, WRAP.then(intrinsic(Long.class, method)));
  }

  private void bitCounts(OpCode narrow, OpCode wide, String method) {
    unary(narrow, intrinsic(Integer.class, method));
    unary(wide, intrinsic(Long.class, method).then(EXTEND));
  }

  private void floats(OpCode narrow, OpCode wide, int floatOpcode) {
    apply(narrow, 2, opcode(FLOAT_TYPE, floatOpcode));
    apply(wide, 2, opcode(DOUBLE_TYPE, floatOpcode + DADD - FADD));
  }

  private void roundings(OpCode narrow, OpCode wide, Operator onDouble) {
    unary(narrow, PROMOTE.then(onDouble).then(DEMOTE));
    unary(wide, onDouble);
  }

  private void truncations(OpCode narrow, OpCode wide, Operator onDouble) {
    unary(narrow, PROMOTE.then(onDouble));
    unary(wide, onDouble);
  }

  private void numerics(Effect effect, OpCode... opcodes) {
    for (OpCode opcode : opcodes) {
      apply(opcode, parameterCount(NumericOps.class, opcode), numeric(opcode, effect));
    }
  }

  private static Operator numeric(OpCode opcode, Effect effect) {
    return Operator.helper(NumericOps.class, helperName(opcode), effect);
  }

  private Operator accessor(OpCode opcode) {
    Class<?> owner = forInterpreter ? InterpreterMemoryOps.class : MemoryOps.class;
    return Operator.helper(owner, helperName(opcode), ORDERED).weighing(ACCESS_WEIGHT);
  }

  /** No memory reaches 2 GiB, so every larger offset traps just as the largest int does. */
  private Rule access(int arity, Operator accessor) {
    return new Rule(
        arity,
        (instruction, operands) -> {
          long offset = Math.min(instruction.operand(1), Integer.MAX_VALUE);
          return forInterpreter
              ? interpreterAccess(accessor, operands, offset)
              : withInstance(accessor, operands, offset);
        });
  }

  private static Expression interpreterAccess(
      Operator accessor, List<Expression> operands, long offset) {
    Expression base = operands.get(0);
    if (operands.size() == 1) {
      return withInstance(accessor, List.of(plus(base, offset)));
    }
    long near = offset & InterpreterMemoryOps.MAX_STORE_OFFSET;
    return withInstance(accessor, List.of(plus(base, offset - near), operands.get(1)), near);
  }

  private static Expression plus(Expression address, long offset) {
    return offset == 0 ? address : ADD.of(address, Expression.of(offset));
  }

  private void narrowStore(OpCode opcode, OpCode intStore) {
    Rule store = access(2, accessor(intStore));
    put(
        new Rule(
            2,
            (instruction, operands) ->
                store.build.apply(instruction, List.of(operands.get(0), WRAP.of(operands.get(1))))),
        opcode);
  }

  private void onInstance(Class<?> owner, int immediates, OpCode... opcodes) {
    for (OpCode opcode : opcodes) {
      Operator helper = Operator.helper(owner, helperName(opcode), ORDERED);
      put(
          new Rule(
              parameterCount(owner, opcode) - immediates - 1,
              (instruction, operands) ->
                  withInstance(
                      helper, operands, Arrays.copyOf(instruction.operands(), immediates))),
          opcode);
    }
  }

  private static Expression withInstance(
      Operator helper, List<Expression> operands, long... immediates) {
    List<Expression> all = new ArrayList<>(operands);
    for (long immediate : immediates) {
      all.add(Expression.of(immediate));
    }
    all.add(Expression.Context.CONTEXT);
    return new Apply(helper, all);
  }

  private static int parameterCount(Class<?> owner, OpCode opcode) {
    return Operator.methodOf(owner, helperName(opcode)).getParameterCount();
  }

  /** {@code I32_LOAD8_S} has the helper {@code i32Load8S}. */
  private static String helperName(OpCode opcode) {
    return helperName(opcode.name());
  }

  static String helperName(String opcode) {
    return UNDERSCORE
        .matcher(opcode.toLowerCase(Locale.ROOT))
        .replaceAll(letter -> letter.group(1).toUpperCase(Locale.ROOT));
  }
}
