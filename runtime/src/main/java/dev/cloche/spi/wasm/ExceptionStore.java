package dev.cloche.spi.wasm;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The exceptions behind a guest's exnref values, each as its tag followed by its payload.
 *
 * <p>An exnref is a plain number here, so nothing is ever freed. But guests cannot compare exnrefs,
 * so equal exceptions share an entry, and real programs have few distinct ones.
 */
final class ExceptionStore {
  private static final int ENTRY_BYTES = 128;
  private static final int VALUE_BYTES = 32;

  private final List<List<Long>> exceptions = new ArrayList<>();
  private final Map<String, Integer> references = new HashMap<>();
  private long bytes;

  long bytes() {
    return bytes;
  }

  int intern(List<Long> exception) {
    // Strings are comparable, so a guest that picks colliding payloads cannot slow the map down.
    Integer known = references.putIfAbsent(exception.toString(), exceptions.size() + 1);
    if (known != null) {
      return known;
    }
    exceptions.add(exception);
    bytes += ENTRY_BYTES + 2L * VALUE_BYTES * exception.size();
    return exceptions.size();
  }

  List<Long> get(int reference) {
    if (reference <= 0 || reference > exceptions.size()) {
      throw new Trap("null exception reference");
    }
    return exceptions.get(reference - 1);
  }

  List<List<Long>> all() {
    return List.copyOf(exceptions);
  }

  static ExceptionStore of(List<List<Long>> exceptions) {
    var store = new ExceptionStore();
    for (List<Long> exception : exceptions) {
      store.intern(exception);
    }
    return store;
  }
}
