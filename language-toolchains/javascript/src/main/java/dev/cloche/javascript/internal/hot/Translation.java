package dev.cloche.javascript.internal.hot;

import static java.util.Objects.requireNonNull;

import com.dylibso.chicory.wasm.types.OpCode;
import dev.cloche.javascript.internal.hot.Assembler.Label;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns one function into a side module: it lays out the blocks, and the jumps between them. */
final class Translation {
  private final Assembler code;
  private final GuestFunction function;
  private final Loop whole;

  /** The blocks that compiled code can get to. */
  private final Set<Block> reached = new HashSet<>();

  private final List<Block> entries;
  private final Map<Block, Label> labels = new HashMap<>();
  private final Frame frame;
  private final Operands operands;
  private final Instructions instructions;

  /** A side module, whose function needs so many inline caches. */
  @SuppressWarnings("ArrayRecordComponent")
  record Output(byte[] wasm, int cacheCount) {}

  private Translation(GuestFunction function, Toolkit toolkit, Runnable checkpoint) {
    this.function = function;
    code = new Assembler(toolkit);
    Block first = Flow.of(function, checkpoint);
    whole = Loop.ofFunction(first);
    entries = whole.blocks.stream().filter(block -> block.isEntry).toList();
    entries.forEach(this::reach);
    if (function.isWhole) {
      reach(first);
    }
    List<Op> compiled =
        whole.blocks.stream()
            .filter(block -> reached.contains(block) && isCompiled(block))
            .flatMap(block -> block.ops.stream())
            .toList();
    frame = new Frame(code, function, compiled, !entries.isEmpty(), toolkit.facts());
    operands = new Operands(code, frame.variables::slot);
    instructions = new Instructions(code, function, frame, operands);
  }

  /**
   * Takes a function as the guest describes it.
   *
   * @throws Uncompilable if it is to be left to the interpreter
   */
  static Output of(byte[] description, Toolkit toolkit, Runnable checkpoint) {
    var translation =
        new Translation(
            new GuestFunction(description, toolkit.facts().opcodes()), toolkit, checkpoint);
    translation.write(translation.whole, null);
    translation.frame.finish();
    return new Output(translation.code.toModule(), translation.frame.cacheCount());
  }

  private boolean isCompiled(Block block) {
    return function.isWhole || whole.inner.containsKey(whole.partWith(block));
  }

  private void reach(Block block) {
    if (reached.add(block) && isCompiled(block) && !block.last().isForTheInterpreter()) {
      // Only the interpreter goes to a handler.
      block.successors.stream().skip(block.last().is("catch") ? 1 : 0).forEach(this::reach);
    }
  }

  /** Each part follows the end of a {@code block} that all the earlier ones are in. */
  private void write(Loop loop, @Nullable Block head) {
    List<Block> parts =
        loop.parts.stream().filter(part -> part != head && isNeeded(loop, part)).toList();
    for (int i = parts.size() - 1; i >= 0; i--) {
      labels.put(parts.get(i), code.open(OpCode.BLOCK));
    }
    writeEntries(loop, head);
    if (head != null) {
      write(head);
    }
    for (Block part : parts) {
      code.close();
      Loop inner = loop.inner.get(part);
      if (inner == null) {
        write(part);
      } else {
        labels.put(part, code.open(OpCode.LOOP));
        write(inner, part);
        code.close();
      }
    }
  }

  private boolean isNeeded(Loop loop, Block part) {
    Loop inner = loop.inner.get(part);
    return reached.contains(part)
        || (inner != null && inner.blocks.stream().anyMatch(reached::contains));
  }

  /**
   * A visit gets to its block through the head of each loop around that, so no loop has two ways
   * in.
   */
  private void writeEntries(Loop loop, @Nullable Block head) {
    List<Block> within =
        entries.stream().filter(entry -> entry != head && loop.blocks.contains(entry)).toList();
    if (within.isEmpty()) {
      return;
    }
    code.apply(OpCode.I32_GE_S, frame.entry, new Term.Int(0));
    code.open(OpCode.IF);
    for (Block entry : within) {
      code.apply(OpCode.I32_EQ, frame.entry, new Term.Int(entry.offset()));
      code.open(OpCode.IF);
      Block part = loop.partWith(entry);
      if (part == entry) {
        code.set(frame.entry, new Term.Int(-1));
      }
      code.jump(labelOf(part));
      code.close();
    }
    code.emit(OpCode.UNREACHABLE);
    code.close();
  }

  private void write(Block block) {
    if (!reached.contains(block)) {
      code.emit(OpCode.UNREACHABLE);
      return;
    }
    Facts facts = requireNonNull(block.facts).copy();
    operands.startBlock(facts.depth);
    frame.variables.startBlock(block.predecessors.isEmpty());
    for (int i = 0; i < block.ops.size(); i++) {
      Op op = block.ops.get(i);
      if (!isCompiled(block) || op.isForTheInterpreter()) {
        instructions.leaveBefore(op);
        return;
      } else if (op.isJump()) {
        writeJump(op, block.successors.get(0));
      } else {
        instructions.translate(op, facts, block.ops.subList(i + 1, block.ops.size()));
      }
      facts.pass(op);
    }
    if (block.last().fallsThrough()) {
      operands.store(operands.depth());
      code.jump(labelOf(block.successors.get(block.successors.size() - 1)));
    }
  }

  private void writeJump(Op op, Block target) {
    operands.startInstruction();
    Term condition = op.is("goto") ? null : instructions.popCondition().term();
    operands.store(operands.depth());
    if (condition == null) {
      code.jump(labelOf(target));
      return;
    }
    code.push(condition);
    if (op.is("if_false")) {
      code.emit(OpCode.I32_EQZ);
    }
    code.jumpIf(labelOf(target));
  }

  private Label labelOf(Block block) {
    return requireNonNull(labels.get(block));
  }
}
