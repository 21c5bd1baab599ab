package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Build;
import dev.cloche.spi.support.Resources;
import dev.cloche.wasi.spi.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The precompiled library in the jar. Each file is read when a guest first looks at it. */
final class StandardLibrary {
  static final String FOLDER = "/lib/python3.14/";
  static final String RESOURCES = "/dev/cloche/python/image/";

  /** The resource that lists the files' paths in the guest, one a line. */
  static final String INDEX = "library.txt";

  private static final Map<String, byte[]> LOADED = new ConcurrentHashMap<>();
  private static @Nullable FileTree tree;

  private StandardLibrary() {}

  static synchronized FileTree tree() {
    if (tree == null) {
      Map<String, Supplier<byte[]>> files = new HashMap<>();
      new String(read(INDEX), UTF_8)
          .lines()
          .forEach(
              path ->
                  files.put(
                      path,
                      () -> LOADED.computeIfAbsent(path.substring(1), StandardLibrary::read)));
      tree = FileTree.EMPTY.with(files);
    }
    return tree;
  }

  /** Its files are read past the cache, since a store wants all of them once. */
  static Build.Part asPart() {
    Map<String, Supplier<byte[]>> files = new HashMap<>();
    tree().files().keySet().forEach(path -> files.put(path, () -> read(path.substring(1))));
    return new Build.Part("python-" + Interpreter.IMAGE.fingerprint(), files);
  }

  static byte[] read(String name) {
    return Resources.bytes(StandardLibrary.class, RESOURCES + name);
  }
}
