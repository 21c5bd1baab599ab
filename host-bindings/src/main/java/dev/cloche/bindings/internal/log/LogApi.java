package dev.cloche.bindings.internal.log;

import dev.cloche.CallContext;
import dev.cloche.Description;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a guest sees of a log. */
@Description("The operator's log. A function returns false if the log is full.")
public interface LogApi {
  boolean debug(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context);

  boolean info(String message, Optional<Map<String, @Nullable Object>> fields, CallContext context);

  boolean warn(String message, Optional<Map<String, @Nullable Object>> fields, CallContext context);

  boolean error(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context);
}
