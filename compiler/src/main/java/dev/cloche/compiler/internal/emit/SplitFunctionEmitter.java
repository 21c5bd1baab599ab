package dev.cloche.compiler.internal.emit;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Type.INT_TYPE;
import static org.objectweb.asm.Type.VOID_TYPE;

import dev.cloche.compiler.internal.ir.Block;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.ir.Variable;
import dev.cloche.compiler.internal.pass.Liveness;
import dev.cloche.compiler.internal.pass.Region;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.objectweb.asm.Label;
import org.objectweb.asm.commons.InstructionAdapter;

/**
 * Emits a heavy function: a method that makes the {@link Frame}, a driver that calls one region
 * after another, and the regions.
 */
final class SplitFunctionEmitter {
  /** A driver has at most 512 cases, which keeps it under 8,000 bytes. */
  private static final int DRIVER_SHIFT = 9;

  /** The entry, a driver and a region. */
  private static final int METHODS_ON_STACK = 3;

  private static final int CLASS_WEIGHT = 12_000;

  private final ClassFiles classes;
  private final StaticMethod function;
  private final FlowGraph graph;
  private final Liveness liveness;
  private final List<Region> regions;
  private final Frame frame;

  SplitFunctionEmitter(
      ClassFiles classes,
      String classPrefix,
      StaticMethod function,
      FlowGraph graph,
      Liveness liveness,
      List<Region> regions) {
    this.classes = classes;
    this.function = function;
    this.graph = graph;
    this.liveness = liveness;
    this.regions = regions;
    List<Variable> carried = new ArrayList<>();
    liveness.atEntryOfAny(regions.stream().map(Region::entry).toList()).stream()
        .forEach(id -> carried.add(graph.variables().get(id)));
    if (returnsValue()) {
      carried.add(new Variable(Frame.RESULT, graph.result()));
    }
    frame = new Frame(carried, classPrefix);
  }

  void emit(Runnable checkpoint) {
    frame.defineClass(classes);
    List<StaticMethod> methods = emitRegions(checkpoint);
    List<StaticMethod> drivers = new ArrayList<>();
    for (int first = 0; first < methods.size(); first += 1 << DRIVER_SHIFT) {
      int end = Math.min(methods.size(), first + (1 << DRIVER_SHIFT));
      drivers.add(emitDriver("d" + first, methods.subList(first, end), first, 0));
    }
    StaticMethod driver =
        drivers.size() == 1 ? drivers.get(0) : emitDriver("d", drivers, 0, DRIVER_SHIFT);
    classes.define(function, code -> emitEntry(code, driver));
  }

  private List<StaticMethod> emitRegions(Runnable checkpoint) {
    Map<Block, Integer> numbers = new HashMap<>();
    regions.forEach(region -> numbers.put(region.entry(), numbers.size()));
    ToIntFunction<Block> numberOf =
        block -> requireNonNull(numbers.get(block), "a jump into the middle of a region");
    List<StaticMethod> methods = new ArrayList<>();
    int weight = 0;
    for (Region region : regions) {
      checkpoint.run();
      int overflow = weight / CLASS_WEIGHT;
      weight += region.weight() + 10;
      var method =
          new StaticMethod(
              overflow == 0
                  ? function.owner()
                  : function.owner() + "_" + function.name() + "_" + overflow,
              function.name() + "r" + methods.size(),
              "(" + frame.type() + Symbols.INSTANCE + ")I");
      classes.define(
          method, code -> new RegionEmitter(code, graph, region, frame, numberOf).emit(liveness));
      methods.add(method);
    }
    return methods;
  }

  /**
   * Emits {@code int driver(Frame, Instance, int next)}, which runs until the next number is not
   * one of its own. Its cases are regions or, with a {@code shift}, other drivers.
   */
  private StaticMethod emitDriver(String suffix, List<StaticMethod> cases, int first, int shift) {
    var driver =
        new StaticMethod(
            function.owner(),
            function.name() + suffix,
            "(" + frame.type() + Symbols.INSTANCE + "I)I");
    classes.define(
        driver,
        code -> {
          var loop = new Label();
          var done = new Label();
          Label[] labels = cases.stream().map(unused -> new Label()).toArray(Label[]::new);
          code.mark(loop);
          code.load(0, frame.type());
          code.load(1, InstructionAdapter.OBJECT_TYPE);
          code.load(2, INT_TYPE);
          if (shift > 0) {
            code.dup();
            code.iconst(shift);
            code.shr(INT_TYPE);
          }
          code.tableswitch(first, first + labels.length - 1, done, labels);
          for (int i = 0; i < labels.length; i++) {
            code.mark(labels[i]);
            cases.get(i).invoke(code);
            code.store(2, INT_TYPE);
            code.goTo(loop);
          }
          code.mark(done);
          code.load(2, INT_TYPE);
          code.areturn(INT_TYPE);
        });
    return driver;
  }

  private void emitEntry(InstructionAdapter code, StaticMethod driver) {
    var slots = new LocalSlots();
    graph.parameters().forEach(slots::keep);
    int instanceSlot = slots.reserve(InstructionAdapter.OBJECT_TYPE);
    StackAccounting.emit(
        code,
        graph,
        liveness,
        slots,
        METHODS_ON_STACK,
        regions.stream().mapToInt(Region::weight).max().orElseThrow());
    code.anew(frame.type());
    code.dup();
    code.invokespecial(frame.type().getInternalName(), "<init>", "()V", false);
    BitSet needed = liveness.atEntryOf(graph.blocks().get(0));
    for (Variable parameter : graph.parameters()) {
      if (needed.get(parameter.id())) {
        code.dup();
        code.load(slots.of(parameter), parameter.type());
        frame.put(code, parameter);
      }
    }
    code.dup();
    code.load(instanceSlot, InstructionAdapter.OBJECT_TYPE);
    code.iconst(0);
    driver.invoke(code);
    code.pop();
    if (returnsValue()) {
      frame.get(code, new Variable(Frame.RESULT, graph.result()));
    }
    code.areturn(graph.result());
  }

  private boolean returnsValue() {
    return !graph.result().equals(VOID_TYPE);
  }
}
