package dev.cloche.python.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limits;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Installs an embedder's wheels and folders. */
final class SitePackages {
  private static final long MAX_BYTES = 256 << 20;
  private static final Duration COMPILE_TIME = Duration.ofMinutes(10);

  private final Map<String, byte[]> files = new TreeMap<>();
  private long bytes;

  void add(Path library) throws IOException {
    if (Files.isDirectory(library)) {
      addFolder(library, library);
    } else if (library.toString().endsWith(".whl")) {
      try (FileSystem wheel = FileSystems.newFileSystem(library)) {
        addFolder(wheel.getPath("/"), library);
      }
    } else {
      throw new IllegalArgumentException(library + " is neither a wheel nor a folder");
    }
  }

  /** Compiles the sources in an isolate, and returns all the files by their path in the guest. */
  Map<String, Supplier<byte[]>> install(Function<Setup, Setup.Ending> runner) {
    Limits limits =
        Limits.defaults()
            .timeout(COMPILE_TIME)
            .compute(COMPILE_TIME)
            .memoryBytes(1 << 30)
            .fileBytes(1 << 30);
    String code = "import _cloche.precompile\n_cloche.precompile.site_packages()";
    Setup.Ending compiled = runner.apply(new Setup("python", code, null, files, limits));
    if (compiled.outcome().error() != null) {
      throw new IllegalArgumentException(
          "cannot compile the Python libraries: " + compiled.outcome().error());
    }
    compiled.files().forEach((path, contents) -> files.put(path, requireNonNull(contents)));
    Map<String, Supplier<byte[]>> installed = new HashMap<>();
    files.forEach(
        (path, contents) ->
            installed.put(StandardLibrary.FOLDER + "site-packages/" + path, () -> contents));
    return installed;
  }

  private void addFolder(Path root, Path library) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(Files::isRegularFile).toList()) {
        String path =
            root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
        if (path.endsWith(".so") || path.endsWith(".pyd")) {
          throw new IllegalArgumentException(library + " is not pure Python: it has " + path);
        }
        bytes += Files.size(file);
        if (bytes > MAX_BYTES) {
          throw new IllegalArgumentException(
              "the Python libraries hold more than " + Units.bytes(MAX_BYTES));
        }
        if (!path.contains("__pycache__/")) {
          files.put(path.replaceFirst("^[^/]+\\.data/purelib/", ""), Files.readAllBytes(file));
        }
      }
    }
  }
}
