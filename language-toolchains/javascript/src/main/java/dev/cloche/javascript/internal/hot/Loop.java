package dev.cloche.javascript.internal.hot;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A loop, or a whole function, as WebAssembly needs it: its parts are in an order in which every
 * jump leads forward, or to the head of a loop that it is in.
 */
final class Loop {
  private static final int MAX_NESTING = 30;

  /** The first block of each part, in order. A loop's own head is the first. */
  final List<Block> parts = new ArrayList<>();

  /** The parts that are loops, by their heads. */
  final Map<Block, Loop> inner = new HashMap<>();

  /** All its blocks, those of inner loops included. */
  final Set<Block> blocks;

  private Loop(List<Block> ordered, int nesting) {
    Uncompilable.unless(nesting < MAX_NESTING, "its loops are too deep");
    blocks = new LinkedHashSet<>(ordered);
    Set<Block> placed = new HashSet<>();
    for (Block block : ordered) {
      if (placed.contains(block)) {
        continue;
      }
      Set<Block> body = nesting > 0 && parts.isEmpty() ? Set.of() : bodyOf(block, placed);
      if (!body.isEmpty()) {
        inner.put(block, new Loop(ordered.stream().filter(body::contains).toList(), nesting + 1));
      }
      parts.add(block);
      placed.add(block);
      placed.addAll(body);
    }
  }

  static Loop ofFunction(Block first) {
    Deque<Block> ordered = new ArrayDeque<>();
    order(first, new HashSet<>(), ordered);
    return new Loop(List.copyOf(ordered), 0);
  }

  /** The part that a block is in. */
  Block partWith(Block block) {
    return inner.entrySet().stream()
        .filter(loop -> loop.getValue().blocks.contains(block))
        .map(Map.Entry::getKey)
        .findAny()
        .orElse(block);
  }

  private static void order(Block block, Set<Block> seen, Deque<Block> ordered) {
    if (seen.add(block)) {
      block.successors.forEach(next -> order(next, seen, ordered));
      ordered.addFirst(block);
    }
  }

  /** The blocks that lead back to one, with itself. There are none unless it heads a loop. */
  private Set<Block> bodyOf(Block head, Set<Block> placed) {
    var pending = new ArrayDeque<>(head.predecessors);
    pending.removeAll(placed);
    Set<Block> body = new HashSet<>(pending.isEmpty() ? Set.of() : Set.of(head));
    for (Block block; (block = pending.poll()) != null; ) {
      Uncompilable.unless(
          blocks.contains(block) && !placed.contains(block), "a loop has two ways in");
      if (body.add(block)) {
        pending.addAll(block.predecessors);
      }
    }
    return body;
  }
}
