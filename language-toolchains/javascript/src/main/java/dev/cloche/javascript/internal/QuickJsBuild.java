package dev.cloche.javascript.internal;

import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InterpreterModule;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.SystemState;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.wasi.spi.GuestSystem;
import java.util.List;
import java.util.function.Supplier;

/** QuickJS with its prelude, its platform's parts and an embedder's packages. */
final class QuickJsBuild implements Build {
  /** AbiTest lists what each version needs of the host. */
  static final int ABI = 1;

  /** The C stack comes first in memory. It holds about 12,000 JavaScript frames, as Node's does. */
  static final int STACK_END = 3 << 20;

  /** A null pointer's fields are below this. */
  private static final int STACK_START = 1024;

  private static final String RESOURCES = "/dev/cloche/javascript/image/";
  static final BundledImage PRELUDE =
      new BundledImage(QuickJsBuild.class, RESOURCES + "prelude.image");
  static final QuickJsBuild BUNDLED =
      new QuickJsBuild(
          InterpreterModule.bundled(PRELUDE, QuickJsBuild::resource),
          PRELUDE::get,
          Parts.BUNDLED,
          Packages.NONE);

  final InterpreterModule module;
  final Supplier<Image> image;
  final Parts platform;
  final Packages packages;

  private QuickJsBuild(
      InterpreterModule module, Supplier<Image> image, Parts platform, Packages packages) {
    this.module = module;
    this.image = image;
    this.platform = platform;
    this.packages = packages;
  }

  static byte[] resource(String name) {
    return Resources.bytes(QuickJsBuild.class, RESOURCES + name);
  }

  static CompilerOptions options() {
    return CompilerOptions.named("dev.cloche.javascript.image.QuickJs")
        .withHosts(QuickJsImports.class)
        .withStackArea(STACK_START, STACK_END);
  }

  QuickJsBuild with(Packages added, Supplier<Image> start) {
    return new QuickJsBuild(module, start, platform, added);
  }

  List<Language.Interpreted> languages() {
    return List.of(new JavaScript(this), new TypeScript(this));
  }

  /** The translation of hot functions knows the bytecode of one build of QuickJS. */
  boolean canCompileFunctions() {
    return module.equals(BUNDLED.module);
  }

  @Override
  public int abi() {
    return ABI;
  }

  @Override
  public List<Part> parts() {
    return List.of(module.part(), platform.asPart(), packages.asPart());
  }

  @Override
  public SystemState.Saved readSystem(StateReader in) {
    return GuestSystem.read(in, packages.files());
  }

  @Override
  public List<Language.Interpreted> open(Stored other) {
    List<String> names = other.partNames();
    StateReader.require(names.size() == parts().size(), "its build is not one of QuickJS");
    InterpreterModule compiled = module.orThatOf(other, options());
    Image start = other.start(compiled.image().get(), number -> null);
    return new QuickJsBuild(
            compiled,
            () -> start,
            Parts.of(names.get(1), other.read(names.get(1))),
            names.get(2).equals(packages.asPart().name())
                ? packages
                : Packages.of(names.get(2), other.read(names.get(2))))
        .languages();
  }
}
