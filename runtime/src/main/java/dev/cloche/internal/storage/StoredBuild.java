package dev.cloche.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.language.Build;
import dev.cloche.spi.support.Pack;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.wasm.Image;
import dev.cloche.spi.wasm.SideModule;
import dev.cloche.spi.wasm.StoredMemory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A build that is being opened.
 *
 * @param digests those of its parts, by name
 * @param image has its snapshot yet to be read
 * @param parts reads one by its digest
 */
record StoredBuild(
    Map<String, String> digests,
    StateReader image,
    Function<String, StateReader> parts,
    Builds.Cache cache)
    implements Build.Stored {
  @Override
  public List<String> partNames() {
    return List.copyOf(digests.keySet());
  }

  @Override
  public Map<String, byte[]> read(String partName) {
    StateReader in = parts.apply(requireNonNull(digests.get(partName)));
    Map<String, byte[]> files = new HashMap<>();
    in.list(Integer.MAX_VALUE, () -> Map.entry(in.text(), in.bytes(1 << 30)))
        .forEach(file -> files.put(file.getKey(), file.getValue()));
    in.end();
    return files;
  }

  @Override
  public Image start(Image compiled, IntFunction<@Nullable SideModule> sideModules) {
    Image start = StoredMemory.readStart(image, compiled, sideModules);
    image.end();
    return start;
  }

  @Override
  public Pack prepare(String partName, String key, Supplier<Map<String, byte[]>> work) {
    return cache.get(key + digests.get(partName), "a library of a stored session", work);
  }
}
