package dev.cloche.wasi.spi;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Read-only files that every call of a language sees, such as its libraries. Immutable. */
public final class FileTree {
  /** No files. */
  public static final FileTree EMPTY = new FileTree(new TreeMap<>());

  private final NavigableMap<String, Supplier<byte[]>> files;

  private FileTree(NavigableMap<String, Supplier<byte[]>> files) {
    this.files = files;
  }

  /**
   * Returns this tree with more files, by absolute path. Each is read when a guest first looks at
   * it.
   */
  public FileTree with(Map<String, Supplier<byte[]>> more) {
    var all = new TreeMap<>(files);
    all.putAll(more);
    return new FileTree(all);
  }

  /** The tree of some files, by absolute path. */
  public static FileTree of(Map<String, byte[]> files) {
    Map<String, Supplier<byte[]>> suppliers = new HashMap<>();
    files.forEach((path, contents) -> suppliers.put(path, () -> contents));
    return EMPTY.with(suppliers);
  }

  /** Its files, by absolute path. */
  public Map<String, Supplier<byte[]>> files() {
    return Collections.unmodifiableMap(files);
  }

  /** The layer for one folder, whose path ends in a slash. */
  Directory.Layer layerAt(String prefix) {
    return new Folder(prefix);
  }

  final class Folder implements Directory.Layer {
    final String prefix;

    private Folder(String prefix) {
      this.prefix = prefix;
    }

    @Override
    public @Nullable Node load(String name) {
      Supplier<byte[]> file = files.get(prefix + name);
      if (file != null) {
        return new RegularFile(RegularFile.Original.of(file.get()));
      }
      String folder = prefix + name + "/";
      String first = files.ceilingKey(folder);
      return first != null && first.startsWith(folder) ? new Directory(layerAt(folder)) : null;
    }

    @Override
    public Iterable<String> names() {
      Set<String> names = new TreeSet<>();
      for (String path : files.subMap(prefix, prefix + Character.MAX_VALUE).keySet()) {
        int slash = path.indexOf('/', prefix.length());
        names.add(path.substring(prefix.length(), slash < 0 ? path.length() : slash));
      }
      return names;
    }
  }
}
