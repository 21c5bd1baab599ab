package dev.cloche.compiler.internal.ir;

import static org.objectweb.asm.Type.INT_TYPE;

import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.spi.wasm.Instance;
import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Type;

/** A tree whose operands are evaluated left to right. Lowering keeps each one small. */
public sealed interface Expression {

  /** The type of its value. */
  Type type();

  /** Its subtrees. */
  default List<Expression> operands() {
    return List.of();
  }

  /** Its weight, subtrees included. */
  default int weight() {
    int weight =
        this instanceof Apply apply ? apply.operator().weight() : operands().isEmpty() ? 2 : 6;
    for (Expression operand : operands()) {
      weight += operand.weight();
    }
    return weight;
  }

  /** Whether any part of it has at least this effect. */
  default boolean has(Effect effect) {
    if (this instanceof Apply apply && apply.operator().effect().compareTo(effect) >= 0) {
      return true;
    }
    for (Expression operand : operands()) {
      if (operand.has(effect)) {
        return true;
      }
    }
    return false;
  }

  /** Adds the ids of the variables that it reads to {@code ids}. */
  default void collectReads(BitSet ids) {
    if (this instanceof Read read) {
      ids.set(read.variable().id());
    }
    for (Expression operand : operands()) {
      operand.collectReads(ids);
    }
  }

  /** Whether it reads a variable. */
  default boolean reads(Variable variable) {
    if (this instanceof Read read) {
      return read.variable().id() == variable.id();
    }
    return operands().stream().anyMatch(operand -> operand.reads(variable));
  }

  /** An {@code int} constant. */
  static Expression of(long value) {
    return new Constant(INT_TYPE, (int) value);
  }

  /** A number, as raw bits. */
  record Constant(Type type, long bits) implements Expression {}

  /** A variable's value. */
  record Read(Variable variable) implements Expression {
    @Override
    public Type type() {
      return variable.type();
    }
  }

  /** The running instance. */
  enum Context implements Expression {
    CONTEXT;

    @Override
    public Type type() {
      return Type.getType(Instance.class);
    }
  }

  /** An operator's result. */
  record Apply(Operator operator, List<Expression> operands) implements Expression {
    @Override
    public Type type() {
      return operator.result();
    }
  }

  /**
   * 1 or 0. It is a node of its own so that it can fuse with a branch.
   *
   * @param relation the JVM's opcode for the same test against zero, {@code IFEQ} to {@code IFLE}
   */
  record Compare(int relation, boolean unsigned, List<Expression> operands) implements Expression {
    @Override
    public Type type() {
      return INT_TYPE;
    }
  }

  /** The first operand if the third is not zero, else the second. */
  record Select(List<Expression> operands) implements Expression {
    @Override
    public Type type() {
      return operands.get(0).type();
    }
  }
}
