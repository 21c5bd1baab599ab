package dev.cloche.bindings;

import dev.cloche.bindings.internal.JsonText;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What a guest logged through a {@link GuestLogger}. The level, message and fields are the guest's
 * and are untrusted; the rest is the host's.
 *
 * @param callId the id of the call's result and audit record
 */
public record LogEntry(
    Instant time,
    String callId,
    String tenant,
    Optional<String> user,
    Level level,
    String message,
    Map<String, @Nullable Object> fields) {

  /** The function that the guest called. */
  public enum Level {
    /** {@code debug}. */
    DEBUG,
    /** {@code info}. */
    INFO,
    /** {@code warn}, or the host's own note that entries were dropped. */
    WARN,
    /** {@code error}. */
    ERROR
  }

  /** Returns the entry as one line of JSON, whatever its message holds. */
  public String toJson() {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put("time", time.toString());
    members.put("id", callId);
    members.put("tenant", tenant);
    members.put("user", user.orElse(null));
    members.put("level", level.name().toLowerCase(Locale.ROOT));
    members.put("message", message);
    members.put("fields", fields);
    return JsonText.readable(members).text();
  }
}
