package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cloche.spi.language.Build;
import dev.cloche.wasi.spi.FileTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * An embedder's packages.
 *
 * @param names each with its version, less those that are there only because another needs them
 * @param partName changes whenever a file does
 */
record Packages(FileTree files, List<String> names, String partName) {
  static final Packages NONE = new Packages(FileTree.EMPTY, List.of(), "packages-none");

  /** In a stored part, the file that lists the names. */
  private static final String NAMES = "names";

  /** Those of a stored build. */
  static Packages of(String partName, Map<String, byte[]> stored) {
    Map<String, byte[]> files = new HashMap<>(stored);
    String names = new String(requireNonNullElse(files.remove(NAMES), new byte[0]), UTF_8);
    return new Packages(FileTree.of(files), names.lines().toList(), partName);
  }

  Build.Part asPart() {
    return new Build.Part(
        partName,
        files.with(Map.of(NAMES, () -> String.join("\n", names).getBytes(UTF_8))).files());
  }
}
