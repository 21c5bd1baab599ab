package dev.cloche.javascript.internal;

import dev.cloche.wasi.spi.FileTree;
import java.util.List;

/**
 * An embedder's packages.
 *
 * @param names each with its version, less those that are there only because another needs them
 */
record Packages(FileTree files, List<String> names) {
  static final Packages NONE = new Packages(FileTree.EMPTY, List.of());
}
