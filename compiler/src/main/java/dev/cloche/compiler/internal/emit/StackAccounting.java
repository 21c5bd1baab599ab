package dev.cloche.compiler.internal.emit;

import static org.objectweb.asm.Type.INT_TYPE;

import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Statement;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.pass.Liveness;
import java.util.Objects;
import java.util.stream.Stream;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Counts the stack that a guest uses. Each function adds an estimate of its frames to a parameter
 * that it passes on, so returning and unwinding cost nothing, and the depth at which a guest
 * overflows does not depend on the JIT.
 */
final class StackAccounting {
  /** An interpreted frame's header and operands, for each method that the call passes through. */
  private static final int METHOD_BYTES = 144;

  private static final int SLOT_BYTES = 8;

  /** C1 gives each value that it spills a slot of its own, so its frames grow with the method. */
  private static final int WEIGHT_PER_BYTE = 4;

  private StackAccounting() {}

  /** Emits a function's prologue. A leaf needs none, since nothing can pile up on it. */
  static void emit(
      InstructionAdapter code,
      FlowGraph graph,
      Liveness liveness,
      LocalSlots slots,
      int methods,
      int heaviestMethod) {
    if (graph.isLeaf()) {
      return;
    }
    int spanning =
        slotsOf(liveness.atEntryOfAny(graph.blocks()).stream().mapToObj(graph.variables()::get));
    int passing =
        graph.blocks().stream()
            .mapToInt(
                block ->
                    slotsOf(
                        block.statements.stream().map(Statement::target).filter(Objects::nonNull)))
            .max()
            .orElse(0);
    int slot = slots.of(graph.parameters().get(graph.parameterCount() - 1));
    code.load(slot, INT_TYPE);
    code.iconst(
        methods * METHOD_BYTES
            + heaviestMethod / WEIGHT_PER_BYTE
            + SLOT_BYTES * (slotsOf(graph.parameters().stream()) + spanning + passing));
    // The instance is the next parameter.
    code.load(slot + 1, InstructionAdapter.OBJECT_TYPE);
    Helpers.DESCEND.code().accept(code);
    code.store(slot, INT_TYPE);
  }

  private static int slotsOf(Stream<Variable> variables) {
    return variables.mapToInt(variable -> variable.type().getSize()).sum();
  }
}
