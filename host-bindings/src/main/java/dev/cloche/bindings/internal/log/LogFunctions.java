package dev.cloche.bindings.internal.log;

import dev.cloche.CallContext;
import dev.cloche.bindings.LogEntry;
import dev.cloche.bindings.LogEntry.Level;
import dev.cloche.bindings.internal.JsonText;
import java.time.Instant;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tags entries with their call, and counts them against its caps. */
public final class LogFunctions implements LogApi {
  /** What a call has asked to log, dropped entries included. */
  private record Tally(long entries, long bytes) {
    Tally plus(Tally other) {
      return new Tally(entries + other.entries, bytes + other.bytes);
    }
  }

  private final Consumer<LogEntry> sink;
  private final int maxEntries;
  private final long maxBytes;
  private final Map<String, Tally> talliesByCall = new ConcurrentHashMap<>();

  /** Takes the caps of each call. */
  public LogFunctions(Consumer<LogEntry> sink, int maxEntries, long maxBytes) {
    this.sink = sink;
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
  }

  @Override
  public boolean debug(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context) {
    return log(Level.DEBUG, message, fields, context);
  }

  @Override
  public boolean info(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context) {
    return log(Level.INFO, message, fields, context);
  }

  @Override
  public boolean warn(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context) {
    return log(Level.WARN, message, fields, context);
  }

  @Override
  public boolean error(
      String message, Optional<Map<String, @Nullable Object>> fields, CallContext context) {
    return log(Level.ERROR, message, fields, context);
  }

  private boolean log(
      Level level,
      String message,
      Optional<Map<String, @Nullable Object>> given,
      CallContext context) {
    Map<String, @Nullable Object> fields = given.orElse(Map.of());
    long bytes = (long) JsonText.readable(message).bytes() + JsonText.readable(fields).bytes();
    Tally tally = talliesByCall.merge(context.id(), new Tally(1, bytes), Tally::plus);
    if (tally.entries() == 1) {
      context.cancellation().thenRun(() -> talliesByCall.remove(context.id()));
    }
    // An ended call's tally is gone, so it could no longer be held to its caps.
    if (context.isCancelled()) {
      return false;
    }
    if (fits(tally.entries(), tally.bytes())) {
      emit(level, message, fields, context);
      return true;
    }
    if (fits(tally.entries() - 1, tally.bytes() - bytes)) {
      emit(Level.WARN, "The call's log is full; the rest is dropped.", Map.of(), context);
    }
    return false;
  }

  private boolean fits(long entries, long bytes) {
    return entries <= maxEntries && bytes <= maxBytes;
  }

  private void emit(
      Level level, String message, Map<String, @Nullable Object> fields, CallContext context) {
    sink.accept(
        new LogEntry(
            Instant.now(),
            context.id(),
            context.tenant(),
            context.user(),
            level,
            message,
            Collections.unmodifiableMap(fields)));
  }
}
