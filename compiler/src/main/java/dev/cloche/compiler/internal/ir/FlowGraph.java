package dev.cloche.compiler.internal.ir;

import java.util.BitSet;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * One function. Blocks are in Wasm's order, so the first is the entry, and an edge that does not go
 * forward goes to the head of a loop.
 *
 * @param variables all variables by id, starting with the parameters
 * @param parameterCount how many are parameters. The last of those is the stack in use
 */
public record FlowGraph(
    List<Block> blocks, List<Variable> variables, int parameterCount, Type result) {
  /** The function's parameters, the stack in use last. */
  public List<Variable> parameters() {
    return variables.subList(0, parameterCount);
  }

  /** Whether it calls no other function. */
  public boolean isLeaf() {
    return blocks.stream().noneMatch(Block::unwinds);
  }

  /** Its weight. */
  public int weight() {
    return blocks.stream().mapToInt(Block::weight).sum();
  }

  /** The indices of the blocks that head a loop. */
  public BitSet loopHeads() {
    var heads = new BitSet();
    for (Block block : blocks) {
      for (Block successor : block.successors()) {
        if (successor.index <= block.index) {
          heads.set(successor.index);
        }
      }
    }
    return heads;
  }
}
