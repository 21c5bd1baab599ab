package dev.cloche.compiler.internal.emit;

import com.dylibso.chicory.wasm.types.Export;
import com.dylibso.chicory.wasm.types.FunctionImport;
import dev.cloche.compiler.internal.ir.FlowGraph;
import dev.cloche.compiler.internal.ir.SideSymbols;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.lower.Lowering;
import dev.cloche.compiler.internal.pass.Liveness;
import dev.cloche.compiler.internal.pass.Metering;
import dev.cloche.compiler.internal.pass.Region;
import dev.cloche.compiler.internal.pass.Simplification;
import dev.cloche.compiler.internal.pass.Splitting;
import dev.cloche.compiler.internal.pass.TailCopying;
import dev.cloche.compiler.spi.CompilerOptions;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes each function through the passes, and gathers the classes. */
public final class ModuleEmitter {
  private final ModuleIndex module;
  private final CompilerOptions options;
  private final Symbols symbols;
  private final ImportEmitter imports;
  private final ClassFiles classes;

  /** Prepares to compile a module. */
  public ModuleEmitter(ModuleIndex module, Symbols symbols, CompilerOptions options) {
    this.module = module;
    this.options = options;
    this.symbols = symbols;
    classes = new ClassFiles(options.isLinkable());
    imports = new ImportEmitter(options.hosts());
  }

  /** Returns the class files by binary name. */
  public Map<String, byte[]> emit() {
    Map<Integer, String> replaced =
        module.exports().stream()
            .filter(export -> options.replaced().contains(export.name()))
            .collect(Collectors.toMap(Export::index, Export::name));
    for (int function = 0; function < module.functionCount(); function++) {
      options.checkpoint().run();
      if (isBoundElsewhere(function)) {
        continue;
      }
      StaticMethod method = symbols.function(function);
      if (!classes.has(method.owner())) {
        classes.closeAll();
      }
      if (function < module.importedFunctions().size()) {
        emitImport(function, method);
      } else if (replaced.containsKey(function)) {
        emitHostCall(function, method, new FunctionImport("env", replaced.get(function), 0));
      } else {
        emitFunction(function, method);
      }
    }
    new DispatchEmitter(module, symbols, classes, options.isLinkable()).emit();
    return classes.finish();
  }

  private boolean isBoundElsewhere(int function) {
    return function < module.importedFunctions().size()
        && symbols instanceof SideSymbols side
        && side.slotOf(function).isEmpty();
  }

  private void emitImport(int function, StaticMethod method) {
    if (symbols instanceof SideSymbols side) {
      int slot = side.slotOf(function).orElseThrow();
      classes.define(
          method, code -> CrossingEmitter.emitImport(code, module, side, function, slot));
      return;
    }
    emitHostCall(function, method, module.importedFunctions().get(function));
  }

  private void emitHostCall(int function, StaticMethod method, FunctionImport entry) {
    classes.define(method, code -> imports.emit(code, entry, module.typeOfFunction(function)));
  }

  private void emitFunction(int function, StaticMethod method) {
    FlowGraph graph = Lowering.lower(module, symbols, function, options.isInterpreter());
    Simplification.apply(graph);
    Metering.apply(graph);
    Liveness liveness = Liveness.of(graph, options.checkpoint());
    if (graph.weight() <= options.wholeWeight()) {
      classes.define(method, code -> WholeFunctionEmitter.emit(code, graph, liveness));
    } else {
      List<Region> regions = Splitting.apply(graph, options.wholeWeight(), options.regionWeight());
      TailCopying.apply(regions, options.regionWeight());
      new SplitFunctionEmitter(classes, symbols.entryClass(), method, graph, liveness, regions)
          .emit(options.checkpoint());
    }
  }
}
