package dev.cloche.javascript.internal.hot;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Cuts a function into blocks, and finds the {@link Facts} at the start of each. */
final class Flow {
  /** Ordering them takes time in the square of their number. */
  private static final int MAX_BLOCKS = 1500;

  private Flow() {}

  /** Returns the first block. */
  static Block of(GuestFunction function, Runnable checkpoint) {
    NavigableMap<Integer, Block> blocks = cut(function.ops);
    Block first = blocks.firstEntry().getValue();
    first.facts = new Facts();
    NavigableSet<Integer> pending = new TreeSet<>(Set.of(0));
    for (Integer offset; (offset = pending.pollFirst()) != null; ) {
      checkpoint.run();
      Block block = requireNonNull(blocks.get(offset));
      if (block.successors.isEmpty()) {
        connect(block, blocks);
      }
      Facts facts = requireNonNull(block.facts).copy();
      block.ops.forEach(facts::pass);
      for (int i = 0; i < block.successors.size(); i++) {
        Block next = block.successors.get(i);
        Facts there = i == 0 && block.last().hasTarget() ? facts.atTargetOf(block.last()) : facts;
        if (next.facts == null) {
          next.facts = there.copy();
          pending.add(next.offset());
        } else if (next.facts.merge(there)) {
          pending.add(next.offset());
        }
      }
    }
    return first;
  }

  private static NavigableMap<Integer, Block> cut(List<Op> ops) {
    Set<Integer> starts = new HashSet<>(Set.of(0));
    for (Op op : ops) {
      if (op.hasTarget()) {
        starts.add(op.operand());
      }
      if (op.hasTarget() || !op.fallsThrough() || op.isForTheInterpreter()) {
        starts.add(op.next());
      }
    }
    Uncompilable.unless(starts.size() <= MAX_BLOCKS, "it has too many blocks");
    NavigableMap<Integer, Block> blocks = new TreeMap<>();
    for (Op op : ops) {
      if (starts.contains(op.offset())) {
        blocks.put(op.offset(), new Block());
      }
      blocks.lastEntry().getValue().ops.add(op);
    }
    return blocks;
  }

  private static void connect(Block block, Map<Integer, Block> blocks) {
    Op last = block.last();
    if (last.hasTarget()) {
      Block target = link(block, blocks.get(last.operand()));
      target.isEntry |= last.isJump() && last.operand() <= last.offset();
    }
    if (last.fallsThrough()) {
      link(block, blocks.get(last.next()));
    }
  }

  @CanIgnoreReturnValue
  private static Block link(Block from, @Nullable Block to) {
    Uncompilable.unless(to != null, "it goes on where there is no instruction");
    requireNonNull(to).predecessors.add(from);
    from.successors.add(to);
    return to;
  }
}
