package dev.cloche.compiler.internal.emit;

import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.Statement;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.spi.wasm.Thrown;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;

/** Emits blocks into one method. Subclasses say where variables live and how the method ends. */
abstract class BlockEmitter {
  private static final String THROWN = Type.getInternalName(Thrown.class);

  final InstructionAdapter code;
  final LocalSlots slots;
  final ExpressionEmitter expressions;

  private final List<Block> blocks;
  private final Map<Block, Label> labels = new LinkedHashMap<>();
  private final Map<Block, Label> catches = new LinkedHashMap<>();

  BlockEmitter(InstructionAdapter code, List<Block> blocks, LocalSlots slots, int instanceSlot) {
    this.code = code;
    this.blocks = blocks;
    this.slots = slots;
    expressions = new ExpressionEmitter(code, instanceSlot, this::load);
    blocks.forEach(block -> labels.put(block, new Label()));
  }

  /** Pushes a variable's value. */
  void load(Variable variable) {
    code.load(slots.of(variable), variable.type());
  }

  /** Pops a value into a variable, for the statement at {@code position} of {@code block}. */
  void store(Variable variable, Block block, int position) {
    code.store(slots.of(variable), variable.type());
  }

  /** Returns from the function. */
  abstract void emitReturn(@Nullable Expression result);

  /** Goes on at a block that another method has. */
  abstract void emitDeparture(Block target);

  void emitSwitch(Block block, Expression index) {
    Label[] targets = block.exit.targets().stream().map(this::labelOf).toArray(Label[]::new);
    int last = targets.length - 1;
    expressions.push(index);
    if (last == 0) {
      code.pop();
      code.goTo(targets[0]);
    } else {
      code.tableswitch(0, last - 1, targets[last], Arrays.copyOf(targets, last));
    }
  }

  final void emitBlocks() {
    for (int i = 0; i < blocks.size(); i++) {
      emitBlock(blocks.get(i), i + 1 < blocks.size() ? blocks.get(i + 1) : null);
    }
    catches.forEach(
        (handler, label) -> {
          code.mark(label);
          code.pop();
          code.goTo(labelOf(handler));
        });
    labels.entrySet().stream()
        .skip(blocks.size())
        .forEach(
            departure -> {
              code.mark(departure.getValue());
              emitDeparture(departure.getKey());
            });
  }

  private void emitBlock(Block block, @Nullable Block next) {
    var end = new Label();
    if (block.handler != null) {
      Label handler = catches.computeIfAbsent(block.handler, unused -> new Label());
      code.visitTryCatchBlock(labelOf(block), end, handler, THROWN);
    }
    code.mark(labelOf(block));
    slots.startBlock();
    for (int position = 0; position < block.statements.size(); position++) {
      Statement statement = block.statements.get(position);
      expressions.push(statement.value());
      if (statement.target() == null) {
        expressions.discard(statement.value().type());
      } else {
        store(statement.target(), block, position);
      }
    }
    emitExit(block, next);
    code.mark(end);
  }

  private void emitExit(Block block, @Nullable Block next) {
    Expression operand = block.exit.operand();
    List<Block> targets = block.exit.targets();
    switch (block.exit.kind()) {
      case JUMP -> jump(targets.get(0), next);
      case BRANCH -> {
        boolean fallsIntoTaken = targets.get(0) == next;
        expressions.jumpIf(
            requireNonNull(operand), !fallsIntoTaken, labelOf(targets.get(fallsIntoTaken ? 1 : 0)));
        jump(targets.get(fallsIntoTaken ? 0 : 1), next);
      }
      case SWITCH -> emitSwitch(block, requireNonNull(operand));
      case RETURN -> emitReturn(operand);
      case THROW -> {
        expressions.push(requireNonNull(operand));
        code.athrow();
      }
    }
  }

  private void jump(Block target, @Nullable Block next) {
    if (target != next) {
      code.goTo(labelOf(target));
    }
  }

  private Label labelOf(Block block) {
    return labels.computeIfAbsent(block, unused -> new Label());
  }
}
