package dev.cloche.compiler.internal.ir;

import dev.cloche.compiler.internal.ir.Operator.Effect;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A basic block. Blocks compare by identity. */
public final class Block {
  /** Its place in {@link FlowGraph#blocks}. */
  public int index;

  /** What it does. */
  public final List<Statement> statements = new ArrayList<>();

  /** How it ends. */
  public Exit exit = new Exit(Exit.Kind.RETURN, null, List.of());

  /** Where a guest's exception goes on, from anywhere in the block. */
  public @Nullable Block handler;

  /** The distinct blocks that may run next, the handler included. */
  public Set<Block> successors() {
    Set<Block> successors = new LinkedHashSet<>(exit.targets());
    if (handler != null) {
      successors.add(handler);
    }
    return successors;
  }

  /** Whether it calls guest code or throws a guest's exception. */
  public boolean unwinds() {
    Expression operand = exit.operand();
    return (operand != null && operand.has(Effect.UNWINDS))
        || statements.stream().anyMatch(statement -> statement.value().has(Effect.UNWINDS));
  }

  /** The weight of its statements. */
  public int bodyWeight() {
    return statements.stream().mapToInt(Statement::weight).sum();
  }

  /** Its whole weight. */
  public int weight() {
    return bodyWeight() + exit.weight();
  }
}
