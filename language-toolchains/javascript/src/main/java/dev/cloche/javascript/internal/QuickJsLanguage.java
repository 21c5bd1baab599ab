package dev.cloche.javascript.internal;

import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** What JavaScript and TypeScript share: one image, and one set of libraries. */
abstract sealed class QuickJsLanguage implements Language.Interpreted
    permits JavaScript, TypeScript {
  private static final BundledImage BUNDLED =
      new BundledImage(QuickJsLanguage.class, "/dev/cloche/javascript/image/prelude.image");

  private final Supplier<Image> image;
  private final FileTree libraries;

  QuickJsLanguage() {
    this(BUNDLED::get, FileTree.EMPTY);
  }

  QuickJsLanguage(Supplier<Image> image, FileTree libraries) {
    this.image = image;
    this.libraries = libraries;
  }

  @Override
  public final Image image() {
    return image.get();
  }

  @Override
  public final Launcher launcher() {
    String run =
        "require(process.argv[1] + '/launcher.cjs').launch(%s)"
            .formatted(this instanceof TypeScript);
    // With V8's background tasks, Node 18 now and then deadlocks in process.exit.
    return Launcher.of(
        QuickJsLanguage.class,
        "/dev/cloche/javascript/container/",
        List.of("launcher.cjs"),
        List.of("node", "--single-threaded", "--eval", run, "--"));
  }

  @Override
  public final Interpreted withLibraries(List<Path> paths, Function<Setup, Setup.Ending> runner)
      throws IOException {
    // Preloading runs in what this returns, and as TypeScript would leave its mark on the image.
    return new JavaScript(image, libraries.with(new PackageReader(runner).read(paths)));
  }

  @Override
  public final String preloading(List<String> modules) {
    return "__cloche.preload(" + Value.of(modules, Long.MAX_VALUE).text() + ")";
  }

  @Override
  public final List<Interpreted> startingFrom(Image start) {
    return List.of(new JavaScript(() -> start, libraries), new TypeScript(() -> start, libraries));
  }

  @Override
  public final Guest attach(Instance instance, Host host) {
    return new JavaScriptGuest(
        new QuickJsImports(instance, host, libraries), this instanceof TypeScript);
  }
}
