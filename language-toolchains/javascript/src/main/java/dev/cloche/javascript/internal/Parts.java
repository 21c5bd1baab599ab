package dev.cloche.javascript.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Build;
import dev.cloche.spi.wasm.Trap;
import dev.cloche.wasi.spi.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parts of the platform that are loaded on first use. The build leaves them as bytecode. */
final class Parts {
  static final String FOLDER = "parts/";

  /** The resource that lists them. */
  static final String INDEX = "parts.txt";

  static final Parts BUNDLED = new Parts(Parts::bundled);

  private final Supplier<Build.Part> source;
  private final Map<String, byte[]> loaded = new ConcurrentHashMap<>();
  private Build.@Nullable Part all;

  private Parts(Supplier<Build.Part> source) {
    this.source = source;
  }

  /** Those of a stored build. */
  static Parts of(String name, Map<String, byte[]> files) {
    return new Parts(() -> new Build.Part(name, FileTree.of(files).files()));
  }

  synchronized Build.Part asPart() {
    if (all == null) {
      all = source.get();
    }
    return all;
  }

  byte[] bytecodeOf(String name) {
    Supplier<byte[]> file = asPart().files().get(name);
    if (file == null) {
      throw new Trap("it asked for an unknown part of the platform");
    }
    return loaded.computeIfAbsent(name, unused -> file.get());
  }

  private static Build.Part bundled() {
    Map<String, Supplier<byte[]>> files = new HashMap<>();
    new String(QuickJsBuild.resource(INDEX), UTF_8)
        .lines()
        .forEach(name -> files.put(name, () -> QuickJsBuild.resource(FOLDER + name)));
    return new Build.Part("platform-" + QuickJsBuild.PRELUDE.fingerprint(), files);
  }
}
