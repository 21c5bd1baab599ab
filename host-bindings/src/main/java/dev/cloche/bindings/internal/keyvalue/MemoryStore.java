package dev.cloche.bindings.internal.keyvalue;

import dev.cloche.CallContext;
import dev.cloche.bindings.internal.JsonText;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Entries on the heap. */
public final class MemoryStore extends Store {
  private record Entry(JsonText value, long bytes) {}

  private static final class Holdings {
    final NavigableMap<Key, Entry> entries = new TreeMap<>(Key.ORDER);
    long bytes;
  }

  /** Only owners that have entries. */
  private final Map<Owner, Holdings> holdings = new HashMap<>();

  @Override
  synchronized Optional<JsonText> get(CallContext context, Key key) {
    return Optional.ofNullable(holdingsOf(context).entries.get(key)).map(Entry::value);
  }

  @Override
  void set(CallContext context, Key key, JsonText value, Quota quota) {
    var entry = new Entry(value, sizeOf(key, value));
    synchronized (this) {
      Holdings held = holdingsOf(context);
      Entry old = held.entries.get(key);
      long oldBytes = old == null ? 0 : old.bytes();
      quota.check(held.entries.size(), held.bytes, oldBytes, entry.bytes());
      held.entries.put(key, entry);
      held.bytes += entry.bytes() - oldBytes;
      holdings.put(Owner.of(context), held);
    }
  }

  @Override
  synchronized boolean delete(CallContext context, Key key) {
    Holdings held = holdingsOf(context);
    Entry old = held.entries.remove(key);
    held.bytes -= old == null ? 0 : old.bytes();
    if (held.entries.isEmpty()) {
      holdings.remove(Owner.of(context));
    }
    return old != null;
  }

  @Override
  synchronized List<String> keys(CallContext context, Key from, Key until) {
    return holdingsOf(context).entries.subMap(from, until).keySet().stream()
        .map(Key::text)
        .toList();
  }

  private Holdings holdingsOf(CallContext context) {
    return holdings.getOrDefault(Owner.of(context), new Holdings());
  }
}
