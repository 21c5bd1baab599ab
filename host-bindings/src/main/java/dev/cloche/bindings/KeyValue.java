package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.Binding;
import dev.cloche.bindings.internal.Caps;
import dev.cloche.bindings.internal.keyvalue.JdbcStore;
import dev.cloche.bindings.internal.keyvalue.KeyValueApi;
import dev.cloche.bindings.internal.keyvalue.KeyValueFunctions;
import dev.cloche.bindings.internal.keyvalue.MemoryStore;
import dev.cloche.bindings.internal.keyvalue.Quota;
import dev.cloche.bindings.internal.keyvalue.Store;
import javax.sql.DataSource;

/**
 * Values that outlast a call, with the functions {@code get}, {@code set}, {@code delete} and
 * {@code list}. Immutable: a copy with another quota has the same data.
 *
 * <p>Each tenant and user has keys and a quota of its own, and so do a tenant's jobs that have no
 * user. Nothing caps the number of users, whom only the caller can name.
 */
@CheckReturnValue
public final class KeyValue {
  private static final Quota DEFAULT_QUOTA = new Quota(1000, 1 << 20);

  private final Store store;
  private final Quota quota;

  private KeyValue(Store store, Quota quota) {
    this.store = store;
    this.quota = quota;
  }

  /** Returns an empty store on the heap. */
  public static KeyValue inMemory() {
    return new KeyValue(new MemoryStore(), DEFAULT_QUOTA);
  }

  /**
   * Returns the store in a PostgreSQL or H2 database, whose {@code cloche_kv} tables it creates if
   * they are missing. Any number of processes may share it.
   *
   * @throws IllegalStateException if the tables cannot be made, or have another schema version
   */
  @CanIgnoreReturnValue
  public static KeyValue over(DataSource dataSource) {
    return new KeyValue(new JdbcStore(requireNonNull(dataSource, "dataSource")), DEFAULT_QUOTA);
  }

  /** Sets how many keys each tenant and user may have. The default is 1,000. */
  public KeyValue maxKeys(int keys) {
    Caps.checkPositive(keys, "maxKeys");
    return new KeyValue(store, new Quota(keys, quota.maxBytes()));
  }

  /**
   * Sets how much each tenant and user may store, in keys and values as JSON. The default is 1 MiB.
   */
  public KeyValue maxBytes(long bytes) {
    Caps.checkPositive(bytes, "maxBytes");
    return new KeyValue(store, new Quota(quota.maxKeys(), bytes));
  }

  /** Returns the binding, which any number of jobs and tenants may share. */
  public Binding binding() {
    return Binding.of(KeyValueApi.class, new KeyValueFunctions(store, quota));
  }
}
