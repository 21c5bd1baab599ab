package dev.cloche.spi.support;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Recent results of pure work, up to a total weight. Tenants share the room but no entry, so timing
 * shows none of them another's code.
 */
public final class BoundedCache<V> {
  private record Weighed<V>(V value, long weight) {}

  private final long maxWeight;
  private final ToLongFunction<V> weigher;

  /** Strings are comparable, so keys chosen to collide cannot slow the map down. */
  private final Map<String, Weighed<V>> entries = new LinkedHashMap<>(16, 0.75f, true);

  private long weight;

  /** Makes a cache whose weights are roughly bytes. */
  public BoundedCache(long maxWeight, ToLongFunction<V> weigher) {
    this.maxWeight = maxWeight;
    this.weigher = weigher;
  }

  /** Recalls a value or computes it. Callers that miss at the same time each compute their own. */
  public V get(String tenant, String key, Supplier<V> compute) {
    String fullKey = fullKey(tenant, key);
    Weighed<V> entry = recall(fullKey);
    if (entry == null) {
      V value = compute.get();
      entry =
          remember(
              fullKey,
              new Weighed<>(value, 200 + 2L * fullKey.length() + weigher.applyAsLong(value)));
    }
    return entry.value();
  }

  /** Recalls a value, if it is there. */
  public @Nullable V find(String tenant, String key) {
    Weighed<V> entry = recall(fullKey(tenant, key));
    return entry == null ? null : entry.value();
  }

  private static String fullKey(String tenant, String key) {
    return tenant.length() + ":" + tenant + key;
  }

  private synchronized @Nullable Weighed<V> recall(String key) {
    return entries.get(key);
  }

  private synchronized Weighed<V> remember(String key, Weighed<V> entry) {
    Weighed<V> earlier = entry.weight() > maxWeight ? entry : entries.putIfAbsent(key, entry);
    if (earlier != null) {
      return earlier;
    }
    weight += entry.weight();
    for (var oldest = entries.values().iterator(); weight > maxWeight; oldest.remove()) {
      weight -= oldest.next().weight();
    }
    return entry;
  }
}
