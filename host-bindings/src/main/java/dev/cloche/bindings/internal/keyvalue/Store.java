package dev.cloche.bindings.internal.keyvalue;

import dev.cloche.CallContext;
import dev.cloche.bindings.internal.JsonText;
import java.util.List;
import java.util.Optional;

/** Where entries are kept. Each method sees only those of its call's tenant and user. */
public abstract sealed class Store permits MemoryStore, JdbcStore {
  /** Whose an entry is. No user's name is blank, so the empty one stands for none. */
  record Owner(String tenant, String user) {
    static Owner of(CallContext context) {
      return new Owner(context.tenant(), context.user().orElse(""));
    }
  }

  abstract Optional<JsonText> get(CallContext context, Key key);

  /** Checks the quota and writes, with no other write of that owner's in between. */
  abstract void set(CallContext context, Key key, JsonText value, Quota quota);

  abstract boolean delete(CallContext context, Key key);

  /** The keys in {@code [from, until)}, in order. */
  abstract List<String> keys(CallContext context, Key from, Key until);

  /** What an entry counts for in a quota, which is never 0. */
  static long sizeOf(Key key, JsonText value) {
    return (long) key.bytes.length + value.bytes();
  }
}
