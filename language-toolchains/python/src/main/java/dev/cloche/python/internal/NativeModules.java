package dev.cloche.python.internal;

import dev.cloche.compiler.spi.InterpreterModule;
import dev.cloche.spi.wasm.SideModule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The side modules of some libraries. Each is loaded when a guest first links it. */
final class NativeModules {
  static final NativeModules NONE = new NativeModules(Interpreter.BUNDLED.module(), List.of());

  private record Entry(PreparedLibrary library, String path) {}

  final InterpreterModule main;
  private final List<Entry> entries = new ArrayList<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Map<Integer, SideModule> loaded = new ConcurrentHashMap<>();

  NativeModules(InterpreterModule main, List<PreparedLibrary> libraries) {
    this.main = main;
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

  @Nullable SideModule numbered(int number) {
    if (number < 1 || number > entries.size()) {
      return null;
    }
    Entry entry = entries.get(number - 1);
    return loaded.computeIfAbsent(
        number, unused -> entry.library().load(entry.path(), number, main));
  }

  private static String fileNameOf(String path) {
    return path.substring(path.lastIndexOf('/') + 1);
  }
}
