package dev.cloche.compiler.internal.pass;

import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Statement;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.load.ModuleLimit;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which variables may still be needed at each point of some blocks. Whatever a block's handler
 * needs is needed throughout the block.
 */
public final class Liveness {
  private final Map<Block, BitSet> atEntry = new HashMap<>();
  private final BiPredicate<Block, Block> isInternal;
  private final Function<Block, BitSet> outside;
  private final boolean readsCount;

  private Liveness(
      List<Block> blocks,
      BiPredicate<Block, Block> isInternal,
      Function<Block, BitSet> outside,
      boolean readsCount,
      Runnable checkpoint) {
    this.isInternal = isInternal;
    this.outside = outside;
    this.readsCount = readsCount;
    blocks.forEach(block -> atEntry.put(block, new BitSet()));
    boolean changed = true;
    while (changed) {
      checkpoint.run();
      changed = false;
      for (int i = blocks.size() - 1; i >= 0; i--) {
        BitSet live = walkBack(blocks.get(i), new BitSet());
        changed |= !live.equals(atEntry.put(blocks.get(i), live));
      }
    }
  }

  /** The variables that the function may read. */
  public static Liveness of(FlowGraph graph, Runnable checkpoint) {
    ModuleLimit.DATAFLOW.check((long) graph.blocks().size() * graph.variables().size());
    return new Liveness(
        graph.blocks(), (from, to) -> true, block -> new BitSet(), true, checkpoint);
  }

  /** The variables that a region may read before it ends. */
  public static Liveness readWithin(Region region) {
    return new Liveness(region.blocks(), region::keeps, block -> new BitSet(), true, () -> {});
  }

  /** The variables whose values may be needed, unchanged, once a region has ended. */
  public Liveness escaping(Region region) {
    return new Liveness(region.blocks(), region::keeps, this::atEntryOf, false, () -> {});
  }

  /** The ids of the variables needed where a block starts. Callers must not change the set. */
  public BitSet atEntryOf(Block block) {
    return requireNonNull(atEntry.get(block));
  }

  /** The ids of the variables needed at the start of any of some blocks. */
  public BitSet atEntryOfAny(List<Block> blocks) {
    var any = new BitSet();
    blocks.forEach(block -> any.or(atEntryOf(block)));
    return any;
  }

  /** The positions of the statements in a block that assign a needed value. */
  public BitSet neededAssignments(Block block) {
    var needed = new BitSet();
    walkBack(block, needed);
    return needed;
  }

  private BitSet walkBack(Block block, BitSet neededAssignments) {
    var live = new BitSet();
    for (Block successor : block.successors()) {
      live.or(across(block, successor));
    }
    BitSet throughout = block.handler == null ? new BitSet() : across(block, block.handler);
    addReads(block.exit.operand(), live);
    for (int i = block.statements.size() - 1; i >= 0; i--) {
      Statement statement = block.statements.get(i);
      Variable target = statement.target();
      if (target != null && live.get(target.id())) {
        neededAssignments.set(i);
        live.set(target.id(), throughout.get(target.id()));
      }
      addReads(statement.value(), live);
    }
    return live;
  }

  private BitSet across(Block from, Block to) {
    return isInternal.test(from, to) ? atEntryOf(to) : outside.apply(to);
  }

  private void addReads(@Nullable Expression expression, BitSet live) {
    if (readsCount && expression != null) {
      expression.collectReads(live);
    }
  }
}
