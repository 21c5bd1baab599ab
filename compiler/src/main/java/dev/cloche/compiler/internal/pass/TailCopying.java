package dev.cloche.compiler.internal.pass;

import dev.cloche.compiler.internal.ir.Block;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Copies light regions into those that jump to them, since each jump between regions costs a return
 * and a call. A compiler that optimised for size has many opcodes' handlers share their last steps.
 *
 * <p>Whole regions are copied, so every way out of a copy still leads to the start of a region.
 */
public final class TailCopying {
  private static final int MAX_TAIL_WEIGHT = 400;
  private static final int MAX_DISPATCH_WEIGHT = 120;

  private record Tail(List<Block> blocks, int weight) {}

  private final Map<Block, Tail> tails = new HashMap<>();
  private final int regionWeight;

  /** Tails may at most double a function, whatever shape its author gave it. */
  private long allowance;

  private TailCopying(List<Region> regions, int regionWeight) {
    this.regionWeight = regionWeight;
    for (Region region : regions) {
      allowance += region.weight();
      if (region.weight() <= MAX_TAIL_WEIGHT && !Region.dispatches(region.entry())) {
        tails.put(region.entry(), new Tail(region.blocks(), region.weight()));
      }
    }
  }

  /** Enlarges regions in place, with tails until they weigh {@code regionWeight}. */
  public static void apply(List<Region> regions, int regionWeight) {
    var copying = new TailCopying(regions, regionWeight);
    regions.forEach(copying::copyTailsInto);
    regions.forEach(TailCopying::copyDispatchInto);
  }

  private void copyTailsInto(Region region) {
    Deque<Block> unvisited = new ArrayDeque<>(region.blocks());
    while (!unvisited.isEmpty()) {
      for (Block target : jumpsFrom(unvisited.remove())) {
        Tail tail = tails.get(target);
        if (tail != null
            && !region.has(target)
            && tail.weight() <= Math.min(allowance, regionWeight - region.weight())) {
          allowance -= tail.weight();
          tail.blocks().forEach(region::add);
          unvisited.addAll(tail.blocks());
        }
      }
    }
  }

  /** Makes one guest opcode cost one call: its handler ends by picking the next. */
  private static void copyDispatchInto(Region region) {
    for (Block block : region.blocks()) {
      jumpsFrom(block).stream().filter(TailCopying::isLightDispatch).forEach(region::add);
    }
  }

  private static List<Block> jumpsFrom(Block block) {
    return Region.dispatches(block) ? List.of() : block.exit.targets();
  }

  private static boolean isLightDispatch(Block block) {
    return Region.dispatches(block)
        && block.handler == null
        && block.bodyWeight() <= MAX_DISPATCH_WEIGHT;
  }
}
