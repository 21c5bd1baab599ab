package dev.cloche.compiler.internal.pass;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Exit;
import dev.cloche.compiler.internal.ir.FlowGraph;
import java.util.BitSet;
import java.util.List;

/** Removes what lowering leaves behind: empty blocks, idle handlers and unreachable code. */
public final class Simplification {
  private Simplification() {}

  /** Simplifies in place, and renumbers the blocks. */
  public static void apply(FlowGraph graph) {
    bypassEmptyBlocks(graph);
    List<Block> blocks = graph.blocks();
    // Loops are entered at their heads, so one sweep forward finds all that is reachable.
    var reachable = new BitSet();
    reachable.set(0);
    for (Block block : blocks) {
      if (reachable.get(block.index)) {
        block.successors().forEach(successor -> reachable.set(successor.index));
      }
    }
    blocks.removeIf(block -> !reachable.get(block.index));
    for (int i = 0; i < blocks.size(); i++) {
      blocks.get(i).index = i;
    }
  }

  private static void bypassEmptyBlocks(FlowGraph graph) {
    BitSet loopHeads = graph.loopHeads();
    Block[] destinations = graph.blocks().toArray(Block[]::new);
    for (int i = destinations.length - 1; i > 0; i--) {
      Block block = destinations[i];
      if (block.statements.isEmpty() && block.exit.kind() == Exit.Kind.JUMP && !loopHeads.get(i)) {
        destinations[i] = destinations[block.exit.targets().get(0).index];
      }
    }
    for (Block block : graph.blocks()) {
      Exit exit = block.exit;
      List<Block> targets =
          exit.targets().stream().map(target -> destinations[target.index]).toList();
      block.exit = new Exit(exit.kind(), exit.operand(), targets);
      block.handler =
          block.handler != null && block.unwinds() ? destinations[block.handler.index] : null;
    }
  }
}
