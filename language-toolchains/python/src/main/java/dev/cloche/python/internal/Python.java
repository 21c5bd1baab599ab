package dev.cloche.python.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Program;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Python, on CPython as Pyodide builds it. */
public final class Python implements Language.Interpreted {
  /** The module of the bundle of data libraries that imports them, and uses each once. */
  private static final String BUNDLE_PRELOAD = "_cloche_data";

  private final Supplier<Image> image;
  private final @Nullable Image fullImage;
  private final @Nullable SitePackages packages;
  private final PythonBuild build;

  /** The language with its standard library alone. */
  public Python() {
    this(Interpreter.IMAGE::get, null, new PythonBuild(Interpreter.BUNDLED, null));
  }

  Python(Supplier<Image> image, @Nullable Image fullImage, PythonBuild build) {
    this.build = build;
    this.image = image;
    this.fullImage = fullImage;
    packages = build.packages;
  }

  @Override
  public Build build() {
    return build;
  }

  @Override
  public String name() {
    return "python";
  }

  @Override
  public List<String> aliases() {
    return List.of("py", "python3");
  }

  @Override
  public String mainFile() {
    return "/work/main.py";
  }

  @Override
  public Image image() {
    return image.get();
  }

  @Override
  public List<String> samples() {
    return Stream.of("arithmetic", "containers", "objects", "text")
        .map(name -> Resources.text(Python.class, "/dev/cloche/python/samples/" + name + ".py"))
        .toList();
  }

  @Override
  public Launcher launcher() {
    return Launcher.of(
        name(),
        Python.class,
        "/dev/cloche/python/container/",
        Stream.of(
                "__init__",
                "bindings",
                "call_sites",
                "container",
                "container_calls",
                "container_cells",
                "container_host",
                "errors",
                "hints",
                "outputs",
                "pending",
                "program",
                "scientific",
                "values")
            .map(name -> "_cloche/" + name + ".py")
            .toList(),
        List.of(
            "python3",
            "-uBc",
            "import sys; sys.path[0] = sys.argv[1]; __import__('_cloche.container').container.launch()"));
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new PythonGuest(instance, host, build.files(), build.nativeModules());
  }

  @Override
  public Image fullImage() {
    return fullImage == null ? image() : fullImage;
  }

  @Override
  public Image imageFor(Program program, JobFiles files) {
    return fullImage != null && requireNonNull(packages).mayBeUsedBy(program, files)
        ? fullImage
        : image();
  }

  @Override
  public List<String> libraries() {
    return packages == null ? List.of() : packages.names();
  }

  @Override
  public List<Interpreted> withLibraries(
      List<Path> paths, List<String> preloaded, Installer installer) throws IOException {
    var added = SitePackages.install(paths, installer);
    var bare = new Python(image, null, new PythonBuild(build.interpreter, added));
    var loaded = new PythonBuild(build.interpreter, added);
    Function<List<String>, Image> imageWith =
        modules -> {
          // A JSON list of strings is a Python one too.
          String code =
              "__import__('_cloche.prelude').prelude.preload("
                  + Value.of(modules, Long.MAX_VALUE).text()
                  + ")";
          return installer.preload(
              bare,
              new Installer.Preload(
                  modules, code, added.fingerprint(), added.nativeModules::numbered));
        };
    if (added.hasBundle()) {
      // One large image is enough, and calls that use no library are spared it.
      return List.of(
          new Python(
              image,
              imageWith.apply(
                  Stream.concat(Stream.of(BUNDLE_PRELOAD), preloaded.stream()).toList()),
              loaded));
    }
    Image start = preloaded.isEmpty() ? image() : imageWith.apply(preloaded);
    return List.of(new Python(() -> start, null, loaded));
  }
}
