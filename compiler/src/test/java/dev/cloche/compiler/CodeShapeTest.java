package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.ModuleParser;
import dev.cloche.compiler.internal.lower.Lowering;
import dev.cloche.compiler.internal.pass.Region;
import dev.cloche.compiler.internal.pass.Simplification;
import dev.cloche.compiler.internal.pass.Splitting;
import dev.cloche.compiler.internal.pass.TailCopying;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.InterpreterMemoryOps;
import dev.cloche.spi.wasm.MemoryOps;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.ClassNode;

/** What HotSpot needs of the code in order to compile it well. */
class CodeShapeTest {
  private static final int C2_MAX_INLINED_BYTES = 35;
  private static final int C1_MAX_INLINED_SLOTS = 5;

  @ParameterizedTest
  @ValueSource(classes = {MemoryOps.class, InterpreterMemoryOps.class})
  void wideAccessesAreInlinedByC2AndNotByC1(Class<?> helpers) {
    var type = new ClassNode();
    new ClassReader(Resources.bytes(helpers, helpers.getSimpleName() + ".class")).accept(type, 0);
    assertThat(type.methods)
        .filteredOn(method -> method.name.matches("\\w\\d+(Load|Store)(16.?)?"))
        .hasSize(11)
        .allSatisfy(
            method -> {
              var size = new CodeSizeEvaluator(null);
              method.accept(size);
              assertThat(size.getMinSize())
                  .as(method.name)
                  .isLessThanOrEqualTo(C2_MAX_INLINED_BYTES);
              int parameterSlots = (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - 1;
              // HotSpot adds a slot to every method's stack.
              assertThat(method.maxStack + 1 + method.maxLocals - parameterSlots)
                  .as(method.name)
                  .isGreaterThan(C1_MAX_INLINED_SLOTS);
            });
  }

  @Test
  void copyingSharedTailsAtMostDoublesAFunction() {
    long alone = weightAfterCopying(0);
    assertThat(weightAfterCopying(2200)).isGreaterThan(alone).isLessThanOrEqualTo(2 * alone);
  }

  /** Many handlers that all go on to one tail, which would be most of each. */
  private static long weightAfterCopying(int regionWeight) {
    int handlers = 60;
    var body =
        new StringBuilder("(block $tail ").append("(block ".repeat(handlers)).append("(br_table ");
    IntStream.range(0, handlers).forEach(label -> body.append(label).append(' '));
    body.append("(local.get 0))")
        .append(") (local.set 0 (i32.const 4)) (br $tail)".repeat(handlers))
        .append(')');
    body.append("(i32.store (local.get 0) (local.get 0))".repeat(12));
    byte[] wasm =
        Wat.assemble("(module (memory 1) (func (export \"f\") (param i32) " + body + "))");
    var module = new ModuleIndex(ModuleParser.parse(wasm), Machine.WHOLE);
    FlowGraph graph = Lowering.lower(module, new Symbols(module, "Test"), 0, false);
    Simplification.apply(graph);
    List<Region> regions = Splitting.apply(graph, 3500, 2200);
    TailCopying.apply(regions, regionWeight);
    return regions.stream().mapToLong(Region::weight).sum();
  }
}
