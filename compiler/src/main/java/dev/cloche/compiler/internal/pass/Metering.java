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
 *
 * <p>A light function is charged only once it makes a call of its own or has run for a while. Its
 * quick paths are left to its caller's unit, as if they had been inlined.
 */
public final class Metering {
  private static final int MAX_WEIGHT_PER_UNIT = 1500;
  private static final int MAX_FREE_WEIGHT = 250;
  private static final int MAX_LIGHT_WEIGHT = 2000;

  private static final Statement BURN =
      new Statement(null, Helpers.BURN.of(Expression.Context.CONTEXT));

  private Metering() {}

  /** Adds the charges in place. */
  public static void apply(FlowGraph graph) {
    BitSet charged = graph.loopHeads();
    charged.set(0, graph.weight() > MAX_LIGHT_WEIGHT);
    var reachedFree = new BitSet();
    reachedFree.set(0);
    int[] unpaid = new int[graph.blocks().size()];
    for (Block block : graph.blocks()) {
      int weight = block.bodyWeight() + Math.min(block.exit.weight(), MAX_FREE_WEIGHT);
      int total = unpaid[block.index] + weight;
      boolean isFree = reachedFree.get(block.index);
      if (charged.get(block.index)
          || total > MAX_WEIGHT_PER_UNIT
          || (isFree && (total > MAX_FREE_WEIGHT || block.unwinds()))) {
        block.statements.add(0, BURN);
        total = weight;
        isFree = false;
      }
      for (Block successor : block.successors()) {
        unpaid[successor.index] = Math.max(unpaid[successor.index], total);
        if (isFree) {
          reachedFree.set(successor.index);
        }
      }
    }
  }
}
