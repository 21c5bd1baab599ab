package dev.cloche.compiler.spi;

import dev.cloche.compiler.internal.emit.ModuleEmitter;
import dev.cloche.compiler.internal.ir.Symbols;
import dev.cloche.compiler.internal.load.Instantiation;
import dev.cloche.compiler.internal.load.ModuleIndex;
import dev.cloche.compiler.internal.load.ModuleLimit;
import dev.cloche.compiler.internal.load.ModuleParser;
import dev.cloche.spi.wasm.Code;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Layout;
import dev.cloche.spi.wasm.Snapshot;
import dev.cloche.spi.wasm.Trap;
import java.util.HashMap;
import java.util.Map;

/**
 * A module as JVM classes, with the state that instantiation leaves it in. Its start function has
 * not run.
 *
 * @param classes class files by binary name
 */
public record CompiledModule(
    String className, Map<String, byte[]> classes, Layout layout, Snapshot snapshot) {

  /**
   * Compiles a module, which may be hostile.
   *
   * @throws InvalidModuleException if the module is refused
   * @throws Trap if one of its segments does not fit
   */
  public static CompiledModule compile(byte[] wasm, CompilerOptions options) {
    var module = new ModuleIndex(ModuleParser.parse(wasm), options);
    return of(module, new Symbols(module, options.className()), options);
  }

  static CompiledModule of(ModuleIndex module, Symbols symbols, CompilerOptions options) {
    Snapshot snapshot = Instantiation.snapshotOf(module);
    Map<String, byte[]> classes = new ModuleEmitter(module, symbols, options).emit();
    return new CompiledModule(
        options.className(), classes, Instantiation.layoutOf(module), snapshot);
  }

  /**
   * Returns roughly the most heap that {@link #compile} takes.
   *
   * @throws InvalidModuleException if the module can be refused without parsing it
   */
  public static long heapToCompile(byte[] wasm) {
    return ModuleParser.heapToCompile(wasm, ModuleLimit.CODE_BYTES);
  }

  /** Loads the classes in a loader of their own, so that they unload with the image. */
  public Image load(ClassLoader hostLoader) {
    Code code = ImageFile.newCode(className, new GeneratedClassLoader(classes, hostLoader));
    return new Image(code, layout, snapshot);
  }

  private static final class GeneratedClassLoader extends ClassLoader {
    private final Map<String, byte[]> unloaded;

    GeneratedClassLoader(Map<String, byte[]> classes, ClassLoader parent) {
      super("cloche-guest", parent);
      unloaded = new HashMap<>(classes);
    }

    /** Looks here first, because the parent may have an earlier build of the same classes. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      byte[] bytes = unloaded.remove(name);
      return bytes == null
          ? super.loadClass(name, resolve)
          : defineClass(name, bytes, 0, bytes.length);
    }
  }
}
