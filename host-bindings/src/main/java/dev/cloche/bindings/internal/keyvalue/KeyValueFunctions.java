package dev.cloche.bindings.internal.keyvalue;

import dev.cloche.CallContext;
import dev.cloche.bindings.internal.JsonText;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns a guest's keys and values into what a store holds, and back. */
public record KeyValueFunctions(Store store, Quota quota) implements KeyValueApi {
  @Override
  public @Nullable Object get(String key, CallContext context) {
    return store.get(context, Key.of(key)).map(JsonText::toJava).orElse(null);
  }

  @Override
  public void set(String key, @Nullable Object value, CallContext context) {
    store.set(context, Key.of(key), JsonText.exact(value), quota);
  }

  @Override
  public boolean delete(String key, CallContext context) {
    return store.delete(context, Key.of(key));
  }

  @Override
  public List<String> list(Optional<String> prefix, CallContext context) {
    Key from = Key.of(prefix.orElse(""));
    return store.keys(context, from, from.endOfPrefix());
  }
}
