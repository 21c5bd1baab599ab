package dev.cloche.compiler.internal.pass;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.load.ModuleLimit;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a heavy function into {@link Region}s, because HotSpot compiles no method over 8,000 bytes
 * and stops inlining well before that.
 *
 * <p>One sweep in block order does it. A block joins the region of its predecessors if they are all
 * in one and there is room; otherwise it starts a region. A loop joins whole or starts a region, so
 * no edge can enter a region but at its first block.
 */
public final class Splitting {

  private final List<Block> blocks;
  private final int loopWeight;
  private final int regionWeight;
  private final List<Region> regions = new ArrayList<>();

  /** For each block, the region of the predecessors seen so far. */
  private final @Nullable Region[] reachedFrom;

  /** The blocks that must start a region. */
  private final BitSet entries = new BitSet();

  /** The blocks that a lookup leads to. */
  private final BitSet handlers = new BitSet();

  private Splitting(FlowGraph graph, int loopWeight, int regionWeight) {
    this.blocks = graph.blocks();
    this.loopWeight = loopWeight;
    this.regionWeight = regionWeight;
    reachedFrom = new Region[blocks.size()];
  }

  /**
   * Returns the regions, the function's entry first.
   *
   * @param loopWeight the heaviest loop that is kept in one region
   * @param regionWeight the most that any other region grows to
   */
  public static List<Region> apply(FlowGraph graph, int loopWeight, int regionWeight) {
    var splitting = new Splitting(graph, loopWeight, regionWeight);
    splitting.sweep();

    ModuleLimit.REGIONS.check(splitting.regions.size());

    return splitting.regions;
  }

  private void sweep() {
    int[] loopEnds = loopEnds();
    long[] weightBefore = new long[blocks.size() + 1];
    for (Block block : blocks) {
      boolean dispatches = Region.dispatches(block);
      if (dispatches) {
        block.successors().forEach(successor -> handlers.set(successor.index));
      }
      // A loop with a lookup in it always runs through the driver.
      long weight = dispatches ? Integer.MAX_VALUE : block.weight();
      weightBefore[block.index + 1] = weightBefore[block.index] + weight;
    }
    entries.or(handlers);
    for (int first = 0; first < blocks.size(); ) {
      int last = Math.max(first, loopEnds[first]);
      long weight = weightBefore[last + 1] - weightBefore[first];
      Region region = reachedFrom[first];
      if (region == null || entries.get(first) || region.weight() + weight > regionWeight) {
        region = new Region(blocks.get(first));
        regions.add(region);
      }
      if (weight > Math.max(loopWeight, regionWeight) || handlers.previousSetBit(last) > first) {
        last = first;
      }
      while (first <= last) {
        place(blocks.get(first++), region);
      }
    }
  }

  private void place(Block block, Region region) {
    region.add(block);
    for (Block successor : block.successors()) {
      Region other = reachedFrom[successor.index];
      if (other != null && other != region) {
        entries.set(successor.index);
      }
      reachedFrom[successor.index] = region;
    }
  }

  /** For each loop's head, its last block, counting those of the loops within it. Else 0. */
  private int[] loopEnds() {
    int[] ends = new int[blocks.size()];
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        if (successor.index <= block.index) {
          ends[successor.index] = block.index;
        }
      }
    }
    for (int head = ends.length - 1; head >= 0; head--) {
      for (int inner = head + 1; inner <= ends[head]; inner = Math.max(inner, ends[inner]) + 1) {
        ends[head] = Math.max(ends[head], ends[inner]);
      }
    }
    return ends;
  }
}
