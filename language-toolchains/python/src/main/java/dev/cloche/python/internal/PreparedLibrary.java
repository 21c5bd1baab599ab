package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.compiler.spi.InterpreterModule;
import dev.cloche.spi.language.Build;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.Records;
import dev.cloche.spi.wasm.ImageFile;
import dev.cloche.spi.wasm.Linkage;
import dev.cloche.spi.wasm.SideLoader;
import dev.cloche.spi.wasm.SideModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A library that has been through {@link Preparation}. Its files stay in its pack until read.
 *
 * @param partName changes with the library, and with the interpreter that it was compiled for
 */
record PreparedLibrary(String partName, boolean isBundle, Pack pack) {
  private static final Pattern METADATA =
      Pattern.compile("([\\w.]{1,100})-([\\w.!+]{1,40})\\.dist-info/METADATA");
  private static final Pattern MODULE =
      Pattern.compile("([A-Za-z]\\w{0,99})(/.*\\.(py|so)|(\\.[^/]*)?\\.(py|so))");

  static PreparedLibrary of(Library library, Installer installer) throws IOException {
    String digest = library.digest();
    InterpreterModule main = Interpreter.BUNDLED.module();
    return new PreparedLibrary(
        "library-" + Digests.sha256((main.name().get() + digest).getBytes(UTF_8)),
        library.isBundle(),
        installer.prepare(
            Interpreter.IMAGE.fingerprint() + digest,
            library.name(),
            () -> {
              try {
                return new Preparation(library.name(), main).of(library.files(), installer);
              } catch (IOException e) {
                throw new IllegalArgumentException("cannot read " + library.name() + ": " + e, e);
              }
            }));
  }

  /** A stored build's library, whose native modules are compiled again. */
  static PreparedLibrary stored(String partName, Build.Stored build, InterpreterModule main) {

    return new PreparedLibrary(
        partName,
        false,
        build.prepare(
            partName,
            Interpreter.IMAGE.fingerprint() + main.name().get(),
            () -> new Preparation("a stored library", main).ofStored(build.read(partName))));
  }

  /** All of it but the classes, which only this release can run. */
  Build.Part asPart() {
    Map<String, Supplier<byte[]>> files = new HashMap<>();
    for (String folder : List.of(Preparation.FILES, Preparation.MODULES)) {
      pack.namesUnder(folder)
          .forEach(path -> files.put(folder + path, () -> pack.get(folder + path)));
    }
    return new Build.Part(partName, files);
  }

  List<String> paths() {
    return pack.namesUnder(Preparation.FILES);
  }

  /** Calls that hold a file at the same time share one copy. */
  Supplier<byte[]> file(String path) {
    var shared = new AtomicReference<>(new WeakReference<byte[]>(null));
    return () -> {
      byte[] contents = requireNonNull(shared.get()).get();
      if (contents == null) {
        contents = pack.get(Preparation.FILES + path);
        shared.set(new WeakReference<>(contents));
      }
      return contents;
    };
  }

  /** The version of each project that it says that it is. A wheel is one. */
  Map<String, String> projects() {
    Map<String, String> versions = new TreeMap<>();
    matches(METADATA)
        .forEach(
            match ->
                versions.put(
                    match.group(1).toLowerCase(Locale.ROOT).replaceAll("[_.]", "-"),
                    match.group(2)));
    return versions;
  }

  /** The public modules and packages at its top. */
  List<String> modules() {
    return matches(MODULE).map(match -> match.group(1)).distinct().toList();
  }

  List<String> nativePaths() {
    return pack.namesUnder(Preparation.LINKAGES);
  }

  SideModule load(String path, int number, InterpreterModule main) {
    var loader =
        new SideLoader(
            number, name -> pack.find(Preparation.CLASSES + path + ":" + name), main.classes());
    try {
      return new SideModule(
          number,
          ImageFile.read(pack.open(Preparation.IMAGES + path), loader),
          Records.fromJson(pack.get(Preparation.LINKAGES + path), Linkage.class));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Stream<Matcher> matches(Pattern pattern) {
    return paths().stream().map(pattern::matcher).filter(Matcher::matches);
  }
}
