package dev.cloche.compiler.internal.lower;

import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Expression.Constant;
import dev.cloche.compiler.internal.ir.Expression.Read;
import dev.cloche.compiler.internal.ir.Operator.Effect;
import dev.cloche.compiler.internal.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Wasm's operand stack, holding expressions that have not been evaluated yet. An entry is spilled
 * to a temporary when a statement would otherwise overtake it. Spills go from the bottom up, which
 * keeps effects in Wasm's order.
 */
final class OperandStack {
  private static final int MAX_TREE_WEIGHT = 150;

  /** Bounds the scan that each statement makes. */
  private static final int MAX_UNSETTLED = 32;

  private final GraphBuilder graph;
  private final List<Expression> entries = new ArrayList<>();

  /** Variables from this id on are temporaries, which never change while an entry reads them. */
  private final int firstTemporary;

  /** The entries below this height are constants or temporaries. */
  private int settled;

  OperandStack(GraphBuilder graph) {
    this.graph = graph;
    firstTemporary = graph.variables.size();
  }

  int height() {
    return entries.size();
  }

  void push(Expression value) {
    entries.add(value);
    if (entries.size() - settled > MAX_UNSETTLED) {
      settle();
    }
  }

  Expression pop() {
    return pop(1).get(0);
  }

  /** Takes operands that together are light enough to be one tree. */
  List<Expression> pop(int count) {
    List<Expression> top = entries.subList(entries.size() - count, entries.size());
    if (top.stream().mapToInt(Expression::weight).sum() > MAX_TREE_WEIGHT) {
      settle();
    }
    List<Expression> operands = List.copyOf(top);
    truncate(entries.size() - count);
    return operands;
  }

  /** Returns the top entries as values that may be used on any path, and more than once. */
  List<Expression> peekSettled(int count) {
    if (count > 0) {
      settle();
    }
    return List.copyOf(entries.subList(entries.size() - count, entries.size()));
  }

  void truncate(int height) {
    entries.subList(height, entries.size()).clear();
    settled = Math.min(settled, height);
  }

  /** Adds a statement, after whatever on the stack must come before it. */
  void execute(@Nullable Variable target, Expression value) {
    spill(entry -> entry.has(Effect.ORDERED) || (target != null && entry.reads(target)));
    graph.add(target, value);
  }

  /** Evaluates a value now, and returns a read of it. */
  Expression evaluate(Expression value) {
    Variable temporary = graph.newVariable(value.type());
    execute(temporary, value);
    return new Read(temporary);
  }

  /** Runs all pending effects, as a branch needs. */
  void flushEffects() {
    spill(entry -> entry.has(Effect.ORDERED));
  }

  /** Leaves only entries that no later statement can change, as a nested block needs. */
  void settle() {
    spill(entry -> !isSettled(entry));
    settled = entries.size();
  }

  private boolean isSettled(Expression entry) {
    return entry instanceof Constant
        || (entry instanceof Read read && read.variable().id() >= firstTemporary);
  }

  private void spill(Predicate<Expression> which) {
    for (int i = settled; i < entries.size(); i++) {
      Expression entry = entries.get(i);
      if (which.test(entry)) {
        Variable temporary = graph.newVariable(entry.type());
        graph.add(temporary, entry);
        entries.set(i, new Read(temporary));
      }
    }
  }
}
