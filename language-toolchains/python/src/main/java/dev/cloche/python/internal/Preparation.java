package dev.cloche.python.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.Limits;
import dev.cloche.compiler.spi.CompiledSideModule;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InterpreterModule;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.wasm.ImageFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles a library: its sources to bytecode in isolates, and its native modules to classes. */
final class Preparation {
  // The entries of the pack that it makes. A native module's follow its path and a colon.
  static final String FILES = "files/";
  static final String MODULES = "modules/";
  static final String LINKAGES = "linkages/";
  static final String IMAGES = "images/";
  static final String CLASSES = "classes/";

  private static final Pattern NATIVE = Pattern.compile(".*\\.(so(\\.\\d+)*|pyd)");
  private static final Pattern TESTS = Pattern.compile("(.*/)?tests/.*");
  private static final byte[] WASM = {0, 'a', 's', 'm'};

  /**
   * What follows the magic number in bytecode that is to be trusted without a look at its source.
   */
  private static final byte[] UNCHECKED = {1, 0, 0, 0};

  private static final int MAX_BYTES = 768 << 20;
  private static final int SOURCES_A_JOB = 100;
  private static final Duration MAX_TIME = Duration.ofMinutes(10);
  private static final Limits LIMITS =
      Limits.defaults().timeout(MAX_TIME).compute(MAX_TIME).memoryBytes(1 << 30).fileBytes(1 << 30);

  private final long start = System.nanoTime();
  private final String library;
  private final InterpreterModule main;
  private final Map<String, byte[]> entries = new ConcurrentSkipListMap<>();

  Preparation(String library, InterpreterModule main) {
    this.library = library;
    this.main = main;
  }

  /**
   * Takes the files of {@link PreparedLibrary#asPart}. Any others could be classes, and are never
   * trusted.
   */
  Map<String, byte[]> ofStored(Map<String, byte[]> part) {
    part.forEach(
        (name, contents) -> {
          if (name.startsWith(MODULES)) {
            compileNative(name.substring(MODULES.length()), contents);
          } else if (name.startsWith(FILES)) {
            entries.put(name, contents);
          }
        });
    return entries;
  }

  Map<String, byte[]> of(NavigableMap<String, byte[]> files, Installer installer) {
    files.forEach(
        (path, contents) -> {
          if (NATIVE.matcher(path).matches()) {
            compileNative(path, contents);
          } else if (!path.contains("__pycache__/") || hasAt(contents, Integer.BYTES, UNCHECKED)) {
            entries.put(FILES + path, contents);
          }
        });
    List<String> sources =
        files.keySet().stream()
            .filter(path -> path.endsWith(".py") && !TESTS.matcher(path).matches())
            .filter(path -> !entries.containsKey(FILES + bytecodeOf(path)))
            .toList();
    IntStream.iterate(0, from -> from < sources.size(), from -> from + SOURCES_A_JOB)
        .mapToObj(from -> sources.subList(from, Math.min(sources.size(), from + SOURCES_A_JOB)))
        .toList()
        .parallelStream()
        .forEach(
            some ->
                compileSources(
                    some.stream().collect(Collectors.toMap(path -> path, files::get)), installer));
    return entries;
  }

  private void compileSources(Map<String, byte[]> sources, Installer installer) {
    String code = "import _cloche.precompile\n_cloche.precompile.site_packages()";
    Setup.Ending compiled = installer.run(new Setup("python", code, null, sources, LIMITS));
    if (compiled.outcome().error() != null) {
      throw new IllegalArgumentException(
          "cannot compile " + library + ": " + compiled.outcome().error());
    }
    compiled
        .files()
        .forEach((path, contents) -> entries.put(FILES + path, requireNonNull(contents)));
  }

  private void compileNative(String path, byte[] wasm) {
    if (!hasAt(wasm, 0, WASM)) {
      throw new IllegalArgumentException(
          "%s is not pure Python, and its %s is not WebAssembly. Get a wheel that is with: %s"
              .formatted(library, path, WheelName.downloadOf("NAME")));
    }
    CompiledSideModule side;
    var image = new ByteArrayOutputStream();
    try {
      side = CompiledSideModule.compile(wasm, main.symbols().get(), optionsFor(path));
      ImageFile.write(side.load(1, main.classes()).image(), image);
    } catch (InvalidModuleException | IOException e) {
      throw new IllegalArgumentException(
          "cannot compile " + path + " of " + library + ": " + e.getMessage(), e);
    }
    // Opening a library copies its whole file into the guest's memory, for good.
    entries.put(FILES + path, new byte[0]);
    entries.put(MODULES + path, wasm);
    entries.put(LINKAGES + path, Records.toJson(side.linkage()));
    entries.put(IMAGES + path, image.toByteArray());
    side.module()
        .classes()
        .forEach((name, bytes) -> entries.put(CLASSES + path + ":" + name, bytes));
    if (entries.values().stream().mapToLong(entry -> entry.length).sum() > MAX_BYTES) {
      throw new IllegalArgumentException(
          library + " compiles to more than " + Units.bytes(MAX_BYTES) + ", which is the limit");
    }
  }

  private CompilerOptions optionsFor(String path) {
    // The name is for those who read a profile.
    String name = path.substring(path.lastIndexOf('/') + 1).replaceAll("\\..*|\\W", "");
    return CompilerOptions.named(
            "dev.cloche.python.side.M" + name.substring(0, Math.min(name.length(), 40)))
        .asInterpreter()
        .withCheckpoint(
            () -> {
              if (System.nanoTime() - start > MAX_TIME.toNanos()) {
                throw new InvalidModuleException(
                    "It takes more than " + Units.time(MAX_TIME) + ".");
              }
            });
  }

  private static String bytecodeOf(String source) {
    return source.replaceFirst("([^/]*)\\.py$", "__pycache__/$1.cpython-314.pyc");
  }

  private static boolean hasAt(byte[] bytes, int at, byte[] expected) {
    return bytes.length >= at + expected.length
        && Arrays.equals(bytes, at, at + expected.length, expected, 0, expected.length);
  }
}
