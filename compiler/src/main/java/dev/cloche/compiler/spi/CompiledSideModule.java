package dev.cloche.compiler.spi;

import dev.cloche.compiler.internal.emit.ModuleEmitter;
import dev.cloche.compiler.internal.ir.SideSymbols;
import dev.cloche.compiler.internal.load.DynamicSection;
import dev.cloche.compiler.internal.load.Instantiation;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.ModuleLimit;
import dev.cloche.compiler.internal.load.ModuleParser;
import dev.cloche.compiler.internal.load.SideImports;
import dev.cloche.spi.wasm.Code;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Linkage;
import dev.cloche.spi.wasm.MainSymbols;
import dev.cloche.spi.wasm.SideLoader;
import dev.cloche.spi.wasm.SideModule;

/** A side module as JVM classes, which call those of one main module. */
public record CompiledSideModule(CompiledModule module, Linkage linkage) {
  /** The host keeps a module's data as one array, which a small file must not make large. */
  private static final int MAX_GAP_BYTES = 64 << 10;

  /**
   * Compiles a side module, which may be hostile. Its loads and stores are checked as the main
   * module's are. The options' imports are ignored: it has only what the main module offers.
   *
   * @throws InvalidModuleException if the module is refused
   */
  public static CompiledSideModule compile(byte[] wasm, MainSymbols main, CompilerOptions options) {
    var parsed = ModuleParser.parse(wasm, ModuleLimit.SIDE_CODE_BYTES);
    var section = DynamicSection.of(wasm);
    CompilerOptions linkable = options.withExternals(section::grant).asLinkable();
    var index = new ModuleIndex(parsed, linkable);
    if (Instantiation.dataEnd(index) > (long) wasm.length + MAX_GAP_BYTES) {
      throw new InvalidModuleException("The module cannot be linked: its data lies far apart.");
    }
    var imports = new SideImports(index, section, main);
    var symbols = new SideSymbols(index, options.className(), imports);
    return new CompiledSideModule(
        new CompiledModule(
            options.className(),
            new ModuleEmitter(index, symbols, linkable).emit(),
            Instantiation.layoutOf(index),
            Instantiation.relativeSnapshotOf(index)),
        imports.linkage());
  }

  /** Loads the classes, with a loader that has those of the main module. */
  public SideModule load(int number, ClassLoader mainLoader) {
    var loader = new SideLoader(number, module.classes()::get, mainLoader);
    Code code = ImageFile.newCode(module.className(), loader);
    return new SideModule(number, new Image(code, module.layout(), module.snapshot()), linkage);
  }
}
