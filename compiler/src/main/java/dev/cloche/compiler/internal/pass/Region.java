package dev.cloche.compiler.internal.pass;

import dev.cloche.compiler.internal.ir.Block;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * The blocks of a split function that become one method. Only the first is entered from outside.
 */
public final class Region {
  private static final int MAX_SWITCH_TARGETS = 24;
  private static final int MAX_SWITCH_ENTRIES = 300;

  private final Set<Block> blocks = new LinkedHashSet<>();
  private final Block entry;
  private int weight;

  Region(Block entry) {
    this.entry = entry;
  }

  /**
   * Whether a block ends in a switch so large that it is a lookup of the next region's number. This
   * is how an interpreter picks the handler of each opcode.
   */
  public static boolean dispatches(Block block) {
    int entries = block.exit.targets().size();
    return entries > MAX_SWITCH_ENTRIES
        || (entries > MAX_SWITCH_TARGETS && block.successors().size() > MAX_SWITCH_TARGETS);
  }

  /** The block that it starts at. */
  public Block entry() {
    return entry;
  }

  /** Its blocks, the entry first. */
  public List<Block> blocks() {
    return List.copyOf(blocks);
  }

  /** Its weight. */
  public int weight() {
    return weight;
  }

  /** Whether an edge from one of its blocks is a plain jump, and not a return to the driver. */
  public boolean keeps(Block from, Block to) {
    return blocks.contains(to) && !dispatches(from);
  }

  /** Whether a loop runs within it. */
  public boolean loops() {
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        if (successor.index <= block.index && keeps(block, successor) && !dispatches(successor)) {
          return true;
        }
      }
    }
    return false;
  }

  boolean has(Block block) {
    return blocks.contains(block);
  }

  void add(Block block) {
    if (blocks.add(block)) {
      weight += dispatches(block) ? block.bodyWeight() : block.weight();
    }
  }
}
