package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.cloche.Limits;
import dev.cloche.spi.language.Installer;
import dev.cloche.spi.language.Setup;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.support.Units;
import dev.cloche.wasi.spi.FileTree;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads an embedder's packages into memory, as files under {@code /node_modules}. Every guest can
 * read those, so hidden files, such as {@code .env}, and links inside a package are left out.
 */
final class PackageReader {
  private static final int MAX_BYTES = 256 << 20;
  private static final int MAX_FILES = 100_000;
  private static final String ROOT = "/node_modules/";
  private static final String MANIFEST = "package.json";
  private static final Pattern PACKAGE_NAME = Pattern.compile("(@[\\w.-]+/)?[\\w-][\\w.-]*");

  private static final String DESCRIBE =
      Resources.text(PackageReader.class, "/dev/cloche/javascript/describe-packages.js");

  private final Installer installer;
  private final Map<String, String> manifests = new TreeMap<>();
  private final Map<String, Supplier<byte[]>> files = new TreeMap<>();
  private int bytesLeft = MAX_BYTES;

  PackageReader(Installer installer) {
    this.installer = installer;
  }

  /** Takes packages' folders and {@code node_modules} folders. */
  Packages read(List<Path> folders) throws IOException {
    for (Path folder : folders) {
      if (Files.isRegularFile(folder.resolve(MANIFEST))) {
        readPackage(folder, ROOT + packageNameOf(folder.resolve(MANIFEST)));
      } else if (readPackages(folder, ROOT) == 0) {
        throw new IOException(folder + " has no " + MANIFEST + ", and holds no package");
      }
    }
    String digest = Digests.ofFiles(files.keySet(), path -> requireNonNull(files.get(path)).get());
    return new Packages(FileTree.EMPTY.with(files), names(), "packages-" + digest);
  }

  /** Manifests are read in an isolate, by the same parser that will load the packages. */
  private List<String> names() {
    var setup = new Setup("javascript", DESCRIBE, manifests, Map.of(), Limits.defaults());
    return !manifests.isEmpty()
            && installer.run(setup).outcome().value().toJava() instanceof List<?> names
        ? names.stream().map(String::valueOf).toList()
        : List.copyOf(manifests.keySet());
  }

  private void readPackage(Path folder, String guestPath) throws IOException {
    readFolder(folder, guestPath);
    manifests.put(
        guestPath.substring(ROOT.length()),
        new String(contentsOf(folder.resolve(MANIFEST)), UTF_8));
  }

  /** Returns how many there are. A package's own folder may be a link, as in a workspace. */
  private int readPackages(Path folder, String prefix) throws IOException {
    int count = 0;
    for (Path entry : visibleEntriesOf(folder)) {
      String name = String.valueOf(entry.getFileName());
      if (Files.isRegularFile(entry.resolve(MANIFEST))) {
        readPackage(entry, prefix + name);
        count++;
      } else if (prefix.equals(ROOT) && name.startsWith("@") && Files.isDirectory(entry)) {
        count += readPackages(entry, prefix + name + "/");
      }
    }
    return count;
  }

  private void readFolder(Path folder, String guestPath) throws IOException {
    for (Path entry : visibleEntriesOf(folder)) {
      String path = guestPath + "/" + entry.getFileName();
      if (Files.isDirectory(entry, NOFOLLOW_LINKS)) {
        readFolder(entry, path);
      } else if (Files.isRegularFile(entry, NOFOLLOW_LINKS)) {
        byte[] contents = contentsOf(entry);
        bytesLeft -= contents.length;
        files.put(path, () -> contents);
      }
    }
  }

  private byte[] contentsOf(Path file) throws IOException {
    if (Files.size(file) > bytesLeft || files.size() == MAX_FILES) {
      throw new IOException(
          "libraries may hold "
              + Units.bytes(MAX_BYTES)
              + " in "
              + MAX_FILES
              + " files, and "
              + file
              + " is past that");
    }
    try (InputStream stream = Files.newInputStream(file)) {
      return stream.readNBytes(bytesLeft);
    }
  }

  private String packageNameOf(Path manifest) throws IOException {
    String text = new String(contentsOf(manifest), UTF_8);
    var setup =
        new Setup("javascript", "JSON.parse(input.trim()).name", text, Map.of(), Limits.defaults());
    if (installer.run(setup).outcome().value().toJava() instanceof String name
        && PACKAGE_NAME.matcher(name).matches()) {
      return name;
    }
    throw new IOException(manifest + " is not JSON with a valid name");
  }

  private static List<Path> visibleEntriesOf(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !String.valueOf(entry.getFileName()).startsWith(".")).toList();
    }
  }
}
