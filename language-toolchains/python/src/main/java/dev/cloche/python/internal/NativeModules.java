package dev.cloche.python.internal;

import dev.cloche.spi.wasm.SideModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The side modules of some libraries. Each is loaded when a guest first links it. */
final class NativeModules {
  static final NativeModules NONE = new NativeModules(List.of());

  private record Entry(PreparedLibrary library, String path) {}

  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Integer, SideModule> loaded = new ConcurrentHashMap<>();

  NativeModules(List<PreparedLibrary> libraries) {
    for (PreparedLibrary library : libraries) {
      for (String path : library.nativePaths()) {
        entries.add(new Entry(library, path));
        numbers.put(SitePackages.FOLDER + path, entries.size());
        numbers.putIfAbsent(fileNameOf(path), entries.size());
      }
    }
    if (entries.size() > SideModule.MAX_NUMBER) {
      throw new IllegalArgumentException(
          "the libraries have more than "
              + SideModule.MAX_NUMBER
              + " native modules, which is the limit");
    }
  }

  /** Finds one by its path in the guest or, as one names another, by its file's name. */
  Optional<SideModule> find(String path) {
    return Optional.ofNullable(numbers.getOrDefault(path, numbers.get(fileNameOf(path))))
        .map(this::numbered);
  }

  SideModule numbered(int number) {
    Entry entry = entries.get(number - 1);
    return loaded.computeIfAbsent(number, unused -> entry.library().load(entry.path(), number));
  }

  private static String fileNameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
