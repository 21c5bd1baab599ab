package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;

import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Apply;
import dev.cloche.compiler.internal.ir.Expression.Compare;
import dev.cloche.compiler.internal.ir.Expression.Constant;
import dev.cloche.compiler.internal.ir.Expression.Read;
import dev.cloche.compiler.internal.ir.Expression.Select;
import dev.cloche.compiler.internal.ir.Variable;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Emits expressions, as values or as conditions. */
final class ExpressionEmitter {
  private final InstructionAdapter code;
  private final int instanceSlot;
  private final Consumer<Variable> loader;

  ExpressionEmitter(InstructionAdapter code, int instanceSlot, Consumer<Variable> loader) {
    this.code = code;
    this.instanceSlot = instanceSlot;
    this.loader = loader;
  }

  void push(Expression expression) {
    if (expression instanceof Constant constant) {
      pushConstant(constant);
    } else if (expression instanceof Read read) {
      loader.accept(read.variable());
    } else if (expression instanceof Apply apply) {
      apply.operands().forEach(this::push);
      apply.operator().code().accept(code);
    } else if (expression instanceof Select select) {
      pushSelected(select);
    } else if (expression instanceof Compare compare) {
      pushTruth(compare);
    } else {
      code.load(instanceSlot, InstructionAdapter.OBJECT_TYPE);
    }
  }

  /** Jumps to {@code target} if the condition's truth is {@code sense}. */
  void jumpIf(Expression condition, boolean sense, Label target) {
    if (!(condition instanceof Compare compare)) {
      push(condition);
      code.visitJumpInsn(sense ? Opcodes.IFNE : Opcodes.IFEQ, target);
      return;
    }
    Expression left = compare.operands().get(0);
    Expression right = compare.operands().get(1);
    int relation = compare.relation();
    if (relation == Opcodes.IFEQ && right.equals(Expression.of(0))) {
      jumpIf(left, !sense, target);
      return;
    }
    pushComparable(left, compare.unsigned());
    pushComparable(right, compare.unsigned());
    int jump = sense ? relation : negated(relation);
    // A NaN must make every relation but inequality false.
    boolean nanIsGreater = relation == Opcodes.IFLT || relation == Opcodes.IFLE;
    switch (left.type().getSort()) {
      case Type.INT -> jump += Opcodes.IF_ICMPEQ - Opcodes.IFEQ;
      case Type.LONG -> code.lcmp();
      case Type.FLOAT -> code.visitInsn(nanIsGreater ? Opcodes.FCMPG : Opcodes.FCMPL);
      default -> code.visitInsn(nanIsGreater ? Opcodes.DCMPG : Opcodes.DCMPL);
    }
    code.visitJumpInsn(jump, target);
  }

  void discard(Type type) {
    if (type.getSize() > 0) {
      code.visitInsn(type.getSize() == 1 ? Opcodes.POP : Opcodes.POP2);
    }
  }

  /** The JVM lists its six relations in pairs of opposites. */
  private static int negated(int relation) {
    return Opcodes.IFEQ + ((relation - Opcodes.IFEQ) ^ 1);
  }

  /** Flipping the sign bits turns an unsigned comparison into a signed one. */
  private void pushComparable(Expression operand, boolean unsigned) {
    Type type = operand.type();
    long signBit = type.equals(INT_TYPE) ? Integer.MIN_VALUE : Long.MIN_VALUE;
    if (!unsigned) {
      push(operand);
    } else if (operand instanceof Constant constant) {
      pushConstant(new Constant(type, constant.bits() + signBit));
    } else {
      push(operand);
      pushConstant(new Constant(type, signBit));
      code.add(type);
    }
  }

  private void pushConstant(Constant constant) {
    long bits = constant.bits();
    switch (constant.type().getSort()) {
      case Type.INT -> code.iconst((int) bits);
      case Type.LONG -> code.lconst(bits);
      case Type.FLOAT -> code.fconst(Float.intBitsToFloat((int) bits));
      default -> code.dconst(Double.longBitsToDouble(bits));
    }
  }

  private void pushTruth(Compare compare) {
    var isFalse = new Label();
    var done = new Label();
    jumpIf(compare, false, isFalse);
    code.iconst(1);
    code.goTo(done);
    code.mark(isFalse);
    code.iconst(0);
    code.mark(done);
  }

  private void pushSelected(Select select) {
    var dropTop = new Label();
    push(select.operands().get(0));
    push(select.operands().get(1));
    jumpIf(select.operands().get(2), true, dropTop);
    if (select.type().getSize() == 1) {
      code.swap();
    } else {
      code.dup2X2();
      code.pop2();
    }
    code.mark(dropTop);
    discard(select.type());
  }
}
