package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.hot.HotFunctions;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** What JavaScript and TypeScript share: one image, and one set of libraries. */
abstract sealed class QuickJsLanguage implements Language.Interpreted
    permits JavaScript, TypeScript {
  private final QuickJsBuild build;
  private final HotFunctions hot;

  QuickJsLanguage() {
    this(QuickJsBuild.BUNDLED);
  }

  QuickJsLanguage(QuickJsBuild build) {
    this.build = build;
    hot =
        build.canCompileFunctions()
            ? new HotFunctions()
            : new HotFunctions(HotFunctions.Policy.NONE);
  }

  @Override
  public final Build build() {
    return build;
  }

  @Override
  public final boolean sharesInterpreterWith(Interpreted other) {
    return other instanceof QuickJsLanguage;
  }

  @Override
  public final Image image() {
    return build.image.get();
  }

  @Override
  public final String mainFile() {
    return this instanceof TypeScript ? "/work/main.ts" : "/work/main.js";
  }

  @Override
  public final Launcher launcher() {
    String run = "require(process.argv[1] + '/launcher.cjs').launch()";
    // With V8's background tasks, Node 18 now and then deadlocks in process.exit.
    return Launcher.of(
        name(),
        QuickJsLanguage.class,
        "/dev/cloche/javascript/container/",
        List.of("launcher.cjs"),
        List.of("node", "--single-threaded", "--eval", run, "--"));
  }

  @Override
  public final List<String> libraries() {
    return build.packages.names();
  }

  @Override
  public final List<Interpreted> withLibraries(
      List<Path> paths, List<String> preloaded, Installer installer) throws IOException {
    Packages added = new PackageReader(installer).read(paths);
    String code = "__cloche.preload(" + Value.of(preloaded, Long.MAX_VALUE).text() + ")";
    // Preloading as TypeScript would leave its mark on the image.
    Image start =
        preloaded.isEmpty()
            ? image()
            : installer.preload(
                new JavaScript(build.with(added, build.image)),
                new Installer.Preload(
                    preloaded,
                    code,
                    QuickJsBuild.PRELUDE.fingerprint() + added.partName(),
                    number -> null));
    return build.with(added, () -> start).languages();
  }

  @Override
  public final Guest attach(Instance instance, Host host) {
    var code = new CompiledCode(instance, host, hot);
    return new JavaScriptGuest(
        new QuickJsImports(instance, host, build, code), code, this instanceof TypeScript);
  }
}
