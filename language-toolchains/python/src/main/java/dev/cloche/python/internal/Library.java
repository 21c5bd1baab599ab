package dev.cloche.python.internal;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** One wheel or one folder of modules, as it is given. It is hostile input. */
final class Library {
  private static final int MAX_BYTES = 512 << 20;
  private static final int MAX_FILES = 100_000;

  /** Where the bundle of data libraries has its wheels. */
  private static final String BUNDLE = "dev/cloche/python/data/wheels";

  /** Wheels keep shared libraries in {@code .libs}. */
  private static final Pattern HIDDEN = Pattern.compile("(^|[/\\\\])\\.(?!libs[/\\\\])");

  private final Path path;

  private Library(Path path) {
    this.path = path;
  }

  /** Takes each library that a path stands for. They can be read only meanwhile. */
  interface Visitor {
    void visit(Library library) throws IOException;
  }

  static void eachIn(Path path, Visitor visitor) throws IOException {
    if (!Files.exists(path)) {
      throw new NoSuchFileException(path.toString());
    } else if (Files.isDirectory(path.resolve(BUNDLE))) {
      eachIn(path.resolve(BUNDLE), visitor);
    } else if (Files.isDirectory(path)) {
      try (Stream<Path> entries = Files.list(path)) {
        for (Path wheel : entries.filter(Library::isWheel).sorted().toList()) {
          eachIn(wheel, visitor);
        }
      }
      visitor.visit(new Library(path));
    } else if (isWheel(path)) {
      WheelName.of(nameOf(path)).ifPresent(WheelName::checkPlatform);
      visitor.visit(new Library(path));
    } else if (nameOf(path).endsWith(".jar")) {
      try (FileSystem jar = open(path)) {
        if (!Files.isDirectory(jar.getPath(BUNDLE))) {
          throw new IllegalArgumentException(path + " is not the jar of cloche-python-data");
        }
        eachIn(jar.getPath(BUNDLE), visitor);
      }
    } else {
      throw new IllegalArgumentException(path + " is neither a wheel nor a folder");
    }
  }

  String name() {
    return nameOf(path);
  }

  /** Whether it is the folder of the bundle of data libraries, which no wheel can pass for. */
  boolean isBundle() {
    return path.endsWith(BUNDLE);
  }

  /** Changes whenever its files do. */
  String digest() throws IOException {
    if (Files.isDirectory(path)) {
      var files = files();
      return Digests.ofFiles(files.keySet(), name -> requireNonNull(files.get(name)));
    }
    return Digests.sha256(read(path, MAX_BYTES));
  }

  /** Its files, by their path once installed. */
  NavigableMap<String, byte[]> files() throws IOException {
    if (Files.isDirectory(path)) {
      return filesUnder(path.toRealPath());
    }
    try (FileSystem wheel = open(path)) {
      return filesUnder(wheel.getPath("/"));
    }
  }

  private NavigableMap<String, byte[]> filesUnder(Path root) throws IOException {
    NavigableMap<String, byte[]> files = new TreeMap<>();
    int bytesLeft = MAX_BYTES;
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path file : paths.filter(each -> isServed(root, each)).limit(MAX_FILES + 1).toList()) {
        String name =
            root.relativize(file).toString().replace(root.getFileSystem().getSeparator(), "/");
        if (name.contains("/") || !name.endsWith(".whl")) {
          byte[] contents = read(file, bytesLeft);
          bytesLeft -= contents.length;
          files.put(name.replaceFirst("^[^/]+\\.data/(pure|plat)lib/", ""), contents);
        }
      }
    }
    if (files.size() > MAX_FILES) {
      throw tooLarge();
    }
    return files;
  }

  /** A link could lead to any file of the host's, and a hidden file may hold secrets. */
  private static boolean isServed(Path root, Path file) {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && !HIDDEN.matcher(root.relativize(file).toString()).find();
  }

  /** An archive may lie about a size. */
  private byte[] read(Path file, int maxBytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] contents = Files.size(file) > maxBytes ? null : in.readNBytes(maxBytes);
      if (contents == null || in.read() >= 0) {
        throw tooLarge();
      }
      return contents;
    }
  }

  private IllegalArgumentException tooLarge() {
    return new IllegalArgumentException(
        "%s holds more than %s or %d files, which is the limit"
            .formatted(name(), Units.bytes(MAX_BYTES), MAX_FILES));
  }

  private static FileSystem open(Path archive) throws IOException {
    try {
      return FileSystems.newFileSystem(archive);
    } catch (ProviderNotFoundException | ZipException e) {
      throw new IllegalArgumentException(archive + " is damaged, or is not a zip archive", e);
    }
  }

  /** macOS leaves a hidden namesake beside a file that it copies to another disk. */
  private static boolean isWheel(Path path) {
    return nameOf(path).endsWith(".whl")
        && !nameOf(path).startsWith("._")
        && Files.isRegularFile(path);
  }

  private static String nameOf(Path path) {
    return String.valueOf(path.getFileName());
  }
}
