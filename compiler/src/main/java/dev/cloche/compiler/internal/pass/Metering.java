package dev.cloche.compiler.internal.pass;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Statement;
import java.util.BitSet;

/**
 * Charges fuel: one unit for a call, for each turn of a loop, and along any long run of code that
 * has neither. So a unit is a bounded amount of work, and a guest cannot put off the checks that
 * come with the next slice. This runs before splitting, which therefore never changes a count.
 */
public final class Metering {
  private static final int MAX_WEIGHT_PER_UNIT = 1500;

  /** A leaf this light is left to its caller's unit, as if it had been inlined. */
  private static final int FREE_LEAF_WEIGHT = 150;

  private static final Statement BURN =
      new Statement(null, Helpers.BURN.of(Expression.Context.CONTEXT));

  private Metering() {}

  /** Adds the charges in place. */
  public static void apply(FlowGraph graph) {
    BitSet charged = graph.loopHeads();
    if (!graph.isLeaf() || graph.weight() > FREE_LEAF_WEIGHT) {
      charged.set(0);
    }
    int[] unpaid = new int[graph.blocks().size()];
    for (Block block : graph.blocks()) {
      int weight = block.bodyWeight() + Math.min(block.exit.weight(), FREE_LEAF_WEIGHT);
      int total = unpaid[block.index] + weight;
      if (charged.get(block.index) || total > MAX_WEIGHT_PER_UNIT) {
        block.statements.add(0, BURN);
        total = weight;
      }
      for (Block successor : block.successors()) {
        unpaid[successor.index] = Math.max(unpaid[successor.index], total);
      }
    }
  }
}
