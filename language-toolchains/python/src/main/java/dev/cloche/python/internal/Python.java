package dev.cloche.python.internal;

import dev.cloche.spi.call.Launcher;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.language.Guest;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.Instance;
import dev.cloche.wasi.spi.FileTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Python, on CPython as Pyodide builds it. */
public final class Python implements Language.Interpreted {
  private static final BundledImage BUNDLED =
      new BundledImage(Python.class, StandardLibrary.RESOURCES + "prelude.image");

  private final Supplier<Image> image;
  private final Supplier<FileTree> library;

  /** The language with its standard library alone. */
  public Python() {
    this(BUNDLED::get, StandardLibrary::tree);
  }

  private Python(Supplier<Image> image, Supplier<FileTree> library) {
    this.image = image;
    this.library = library;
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
        Python.class,
        "/dev/cloche/python/container/",
        Stream.of("__init__", "container", "errors", "program", "values")
            .map(name -> "_cloche/" + name + ".py")
            .toList(),
        List.of(
            "python3",
            "-uBc",
            "import sys; sys.path[0] = sys.argv[1]; __import__('_cloche.container').container.launch()"));
  }

  @Override
  public Guest attach(Instance instance, Host host) {
    return new PythonGuest(instance, host, library.get());
  }

  @Override
  public Interpreted withLibraries(List<Path> libraries, Function<Setup, Setup.Ending> runner)
      throws IOException {
    var packages = new SitePackages();
    for (Path path : libraries) {
      packages.add(path);
    }
    FileTree extended = library.get().with(packages.install(runner));
    return new Python(image, () -> extended);
  }

  @Override
  public String preloading(List<String> modules) {
    // A JSON list of strings is a Python one too.
    return "__import__('_cloche.prelude').prelude.preload("
        + Value.of(modules, Long.MAX_VALUE).text()
        + ")";
  }

  @Override
  public List<Interpreted> startingFrom(Image preloaded) {
    return List.of(new Python(() -> preloaded, library));
  }
}
