package dev.cloche.bindings.internal.keyvalue;

import dev.cloche.CallContext;
import dev.cloche.Description;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a guest sees of a store. */
@Description("Values that are kept between runs.")
public interface KeyValueApi {
  @Description("Returns a key's value, or null if it has none.")
  @Nullable Object get(String key, CallContext context);

  @Description("Stores any plain value under a key.")
  void set(String key, @Nullable Object value, CallContext context);

  @Description("Removes a key, and returns whether it was there.")
  boolean delete(String key, CallContext context);

  @Description("Returns the keys that start with a prefix, or all of them, in order.")
  List<String> list(Optional<String> prefix, CallContext context);
}
