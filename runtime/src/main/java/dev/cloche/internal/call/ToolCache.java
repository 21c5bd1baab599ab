package dev.cloche.internal.call;

import dev.cloche.spi.Tool;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Recent answers of tools. Tenants share the room but no entry, so timing shows none another's
 * code.
 */
final class ToolCache {
  private static final long MAX_CHARS = 8 << 20;
  private static final int ENTRY_CHARS = 100;

  /** Comparable, so that requests chosen to collide cannot slow the map down. */
  private record Key(String tenant, String tool, String request) implements Comparable<Key> {
    private static final Comparator<Key> ORDER =
        Comparator.comparing(Key::request).thenComparing(Key::tenant).thenComparing(Key::tool);

    @Override
    public int compareTo(Key other) {
      return ORDER.compare(this, other);
    }
  }

  private final Map<Key, String> answers = new LinkedHashMap<>(16, 0.75f, true);
  private long chars;

  String answer(String tenant, Tool tool, String request, Supplier<String> compute) {
    var key = new Key(tenant, tool.getClass().getName(), request);
    String answer = recall(key);
    if (answer == null) {
      answer = compute.get();
      remember(key, answer);
    }
    return answer;
  }

  private synchronized @Nullable String recall(Key key) {
    return answers.get(key);
  }

  private synchronized void remember(Key key, String answer) {
    if (sizeOf(key, answer) > MAX_CHARS / 2 || answers.putIfAbsent(key, answer) != null) {
      return;
    }
    chars += sizeOf(key, answer);
    for (var oldest = answers.entrySet().iterator(); chars > MAX_CHARS; oldest.remove()) {
      var entry = oldest.next();
      chars -= sizeOf(entry.getKey(), entry.getValue());
    }
  }

  private static long sizeOf(Key key, String answer) {
    return (long) ENTRY_CHARS + key.request().length() + answer.length();
  }
}
