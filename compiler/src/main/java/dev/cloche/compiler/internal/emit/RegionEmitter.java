package dev.cloche.compiler.internal.emit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.INT_TYPE;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.Expression;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Helpers;
import dev.cloche.compiler.internal.ir.Statement;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.pass.Liveness;
import dev.cloche.compiler.internal.pass.Region;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Emits one region as {@code int region(Frame, Instance)}, which returns the next region's number.
 *
 * <p>A value that a later region needs is written to the frame as soon as it is assigned, so exits
 * and handlers have nothing to save. A variable that the region assigns, or that a loop may read,
 * also has a JVM local; any other is read from the frame.
 */
final class RegionEmitter extends BlockEmitter {
  /** The number that ends the driver's loop. */
  static final int RETURNED = -1;

  /** HotSpot's {@code FreqInlineSize}. */
  private static final int MAX_INLINED_BYTES = 325;

  private static final int FRAME_SLOT = 0;
  private static final int INSTANCE_SLOT = 1;

  private final FlowGraph graph;
  private final Region region;
  private final Frame frame;
  private final RegionNumbers numbers;
  private final Map<Block, BitSet> escapingAssignments = new HashMap<>();
  private final BitSet inLocals = new BitSet();

  RegionEmitter(
      InstructionAdapter code, FlowGraph graph, Region region, Frame frame, RegionNumbers numbers) {
    super(code, region.blocks(), new LocalSlots(), INSTANCE_SLOT);
    this.graph = graph;
    this.region = region;
    this.frame = frame;
    this.numbers = numbers;
  }

  void emit(Liveness liveness) {
    Liveness escaping = liveness.escaping(region);
    for (Block block : region.blocks()) {
      escapingAssignments.put(block, escaping.neededAssignments(block));
      block.statements.stream()
          .map(Statement::target)
          .filter(Objects::nonNull)
          .forEach(target -> inLocals.set(target.id()));
    }
    Liveness read = Liveness.readWithin(region);
    BitSet spanning = read.atEntryOfAny(region.blocks());
    if (region.loops()) {
      inLocals.or(spanning);
    }
    slots.reserve(frame.type());
    slots.reserve(Expression.Context.CONTEXT.type());
    spanning.stream().filter(inLocals::get).forEach(id -> slots.keep(graph.variables().get(id)));
    read.atEntryOf(region.entry()).stream()
        .filter(inLocals::get)
        .forEach(id -> fetch(graph.variables().get(id)));
    emitBlocks();
    padPastInlining();
  }

  /**
   * Keeps C2 from inlining the region into the driver, with dead code. It would hoist the regions'
   * loads above the driver's switch, and have no budget left to inline their memory accesses.
   */
  private void padPastInlining() {
    var end = new Label();
    code.mark(end);
    if (end.getOffset() <= MAX_INLINED_BYTES) {
      for (int offset = end.getOffset(); offset < MAX_INLINED_BYTES; offset++) {
        code.nop();
      }
      code.athrow();
    }
  }

  private void fetch(Variable variable) {
    pushFrame();
    frame.get(code, variable);
    code.store(slots.of(variable), variable.type());
  }

  @Override
  void load(Variable variable) {
    if (inLocals.get(variable.id())) {
      super.load(variable);
    } else {
      pushFrame();
      frame.get(code, variable);
    }
  }

  @Override
  void store(Variable variable, Block block, int position) {
    super.store(variable, block, position);
    if (requireNonNull(escapingAssignments.get(block)).get(position)) {
      pushFrame();
      super.load(variable);
      frame.put(code, variable);
    }
  }

  /** The table is a string because that is a constant, which needs no static initialiser. */
  @Override
  void emitSwitch(Block block, Expression index) {
    if (!Region.dispatches(block)) {
      super.emitSwitch(block, index);
      return;
    }
    List<Block> targets = block.exit.targets();
    expressions.push(index);
    if (numbers.follow(targets)) {
      code.iconst(targets.size() - 1);
      Helpers.CLAMP.code().accept(code);
    } else {
      var table = new StringBuilder();
      targets.forEach(target -> table.append((char) numbers.of(target)));
      code.aconst(table.toString());
      Helpers.LOOKUP.code().accept(code);
    }
    code.areturn(INT_TYPE);
  }

  @Override
  void emitReturn(@Nullable Expression result) {
    if (result != null) {
      pushFrame();
      expressions.push(result);
      frame.put(code, new Variable(Frame.RESULT, graph.result()));
    }
    code.iconst(RETURNED);
    code.areturn(INT_TYPE);
  }

  @Override
  void emitDeparture(Block target) {
    code.iconst(numbers.of(target));
    code.areturn(INT_TYPE);
  }

  private void pushFrame() {
    code.load(FRAME_SLOT, frame.type());
  }
}
