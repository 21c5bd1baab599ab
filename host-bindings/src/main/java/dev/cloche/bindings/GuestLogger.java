package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CheckReturnValue;
import dev.cloche.Binding;
import dev.cloche.bindings.internal.Caps;
import dev.cloche.bindings.internal.log.LogApi;
import dev.cloche.bindings.internal.log.LogFunctions;
import java.util.function.Consumer;

/**
 * A structured log for guests, with the functions {@code debug}, {@code info}, {@code warn} and
 * {@code error}, each of a message and optional fields. Immutable.
 *
 * <p>An entry that would pass a cap is dropped, with the rest of that call's, and the sink gets one
 * warning in their place. The function then returns false: a full log does not fail a program.
 */
@CheckReturnValue
public final class GuestLogger {
  private final Consumer<LogEntry> sink;
  private final int maxEntries;
  private final long maxBytes;

  private GuestLogger(Consumer<LogEntry> sink, int maxEntries, long maxBytes) {
    this.sink = sink;
    this.maxEntries = maxEntries;
    this.maxBytes = maxBytes;
  }

  /** Returns a logger whose entries go to a sink, which may be called on many threads at once. */
  public static GuestLogger to(Consumer<LogEntry> sink) {
    return new GuestLogger(requireNonNull(sink, "sink"), 100, 64 << 10);
  }

  /** Sets how many entries one call may log. The default is 100. */
  public GuestLogger maxEntries(int entries) {
    Caps.checkPositive(entries, "maxEntries");
    return new GuestLogger(sink, entries, maxBytes);
  }

  /** Sets how much one call may log, in messages and fields as JSON. The default is 64 KiB. */
  public GuestLogger maxBytes(long bytes) {
    Caps.checkPositive(bytes, "maxBytes");
    return new GuestLogger(sink, maxEntries, bytes);
  }

  /** Returns the binding, which any number of jobs and tenants may share. */
  public Binding binding() {
    return Binding.of(LogApi.class, new LogFunctions(sink, maxEntries, maxBytes));
  }
}
