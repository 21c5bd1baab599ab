package dev.cloche.compiler.internal.emit;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.pass.Liveness;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.commons.InstructionAdapter;

/** Emits a light function as one method, with every variable in a JVM local. */
final class WholeFunctionEmitter extends BlockEmitter {
  private final FlowGraph graph;

  private WholeFunctionEmitter(InstructionAdapter code, FlowGraph graph, LocalSlots slots) {
    super(code, graph.blocks(), slots, slots.reserve(InstructionAdapter.OBJECT_TYPE));
    this.graph = graph;
  }

  static void emit(InstructionAdapter code, FlowGraph graph, Liveness liveness) {
    var slots = new LocalSlots();
    graph.parameters().forEach(slots::keep);
    var emitter = new WholeFunctionEmitter(code, graph, slots);
    liveness.atEntryOfAny(graph.blocks()).stream()
        .forEach(id -> slots.keep(graph.variables().get(id)));
    StackAccounting.emit(code, graph, liveness, slots, 1, graph.weight());
    liveness.atEntryOf(graph.blocks().get(0)).stream()
        .filter(id -> id >= graph.parameterCount())
        .forEach(id -> emitter.zero(graph.variables().get(id)));
    emitter.emitBlocks();
  }

  private void zero(Variable local) {
    expressions.push(new Expression.Constant(local.type(), 0));
    code.store(slots.of(local), local.type());
  }

  @Override
  void emitReturn(@Nullable Expression result) {
    if (result != null) {
      expressions.push(result);
    }
    code.areturn(graph.result());
  }

  @Override
  void emitDeparture(Block target) {
    throw new IllegalStateException("a whole function has all its blocks");
  }
}
