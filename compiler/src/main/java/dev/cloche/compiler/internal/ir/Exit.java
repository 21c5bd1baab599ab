package dev.cloche.compiler.internal.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a block ends: it evaluates its operand, if it has one, and picks a target. */
public record Exit(Kind kind, @Nullable Expression operand, List<Block> targets) {
  /** What the operand and the targets mean. */
  public enum Kind {
    /** To the only target. */
    JUMP,
    /** To the first target if the operand is not zero, else to the second. */
    BRANCH,
    /** To the target that the operand indexes, or else to the last. */
    SWITCH,
    /** Returns the operand, if any. */
    RETURN,
    /** Throws the operand. */
    THROW
  }

  /** An unconditional jump. */
  public static Exit jump(Block target) {
    return new Exit(Kind.JUMP, null, List.of(target));
  }

  /** A two-way branch. */
  public static Exit branch(Expression condition, Block taken, Block notTaken) {
    return new Exit(Kind.BRANCH, condition, List.of(taken, notTaken));
  }

  /** Throws a trap or a guest's exception. */
  public static Exit raise(Expression throwable) {
    return new Exit(Kind.THROW, throwable, List.of());
  }

  /** Its weight. */
  public int weight() {
    return (operand == null ? 0 : operand.weight()) + 2 * targets.size() + 1;
  }
}
