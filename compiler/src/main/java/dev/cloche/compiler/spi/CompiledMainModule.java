package dev.cloche.compiler.spi;

import com.dylibso.chicory.wasm.types.Export;
import dev.cloche.compiler.internal.ir.StaticMethod;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.ModuleParser;
import dev.cloche.compiler.internal.load.StackArea;
import dev.cloche.spi.wasm.MainSymbols;
import java.util.Map;
import java.util.TreeMap;

/** A module that side modules can be linked into, with what it offers them. */
public record CompiledMainModule(CompiledModule module, MainSymbols symbols) {
  /**
   * Compiles a module. Side modules can use all of its exports, and the host those that the options
   * name. The options must give the bounds of its C stack.
   */
  public static CompiledMainModule compile(byte[] wasm, CompilerOptions options) {
    CompilerOptions linkable = options.asLinkable();
    var index = new ModuleIndex(ModuleParser.parse(wasm), linkable);
    var symbols = new Symbols(index, options.className());
    return new CompiledMainModule(
        CompiledModule.of(index, symbols, linkable), offersOf(index, symbols));
  }

  private static MainSymbols offersOf(ModuleIndex index, Symbols symbols) {
    Map<String, MainSymbols.Function> functions = new TreeMap<>();
    Map<String, Integer> addresses = new TreeMap<>();
    Map<String, MainSymbols.Tag> tags = new TreeMap<>();
    for (int function = 0; function < index.importedFunctions().size(); function++) {
      functions.put(
          index.importedFunctions().get(function).name(), offer(index, symbols, function));
    }
    for (Export export : index.exports()) {
      int item = export.index();
      switch (export.exportType()) {
        case FUNCTION -> functions.put(export.name(), offer(index, symbols, item));
        case GLOBAL ->
            addresses.put(
                export.name(), (int) index.global(index.partsOfGlobal(item).get(0)).initial());
        case TAG -> tags.put(export.name(), new MainSymbols.Tag(index.typeOfTag(item).key(), item));
        default -> {}
      }
    }
    StackArea stack = index.stackArea().orElseThrow();
    return new MainSymbols(functions, addresses, tags, stack.low(), stack.high());
  }

  private static MainSymbols.Function offer(ModuleIndex index, Symbols symbols, int function) {
    StaticMethod method = symbols.function(function);
    return new MainSymbols.Function(
        index.typeOfFunction(function).key(),
        index.references().of(function),
        method.owner(),
        method.name());
  }
}
