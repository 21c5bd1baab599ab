package dev.cloche.internal.call;

import static java.util.Objects.requireNonNull;

import dev.cloche.GuestError;
import dev.cloche.HostCall;
import dev.cloche.Tier;
import dev.cloche.Usage;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link dev.cloche.Result}. */
public record Report(
    String id,
    Tier tier,
    Outcome outcome,
    String stdout,
    String stderr,
    List<Value> outputs,
    Map<String, byte @Nullable []> files,
    List<HostCall> calls,
    Usage usage,
    Mapping mapping) {

  /** The heap that it takes. */
  public long heapBytes() {
    long bytes = outcome.value().heapBytes() + 2L * stdout.length() + 2L * stderr.length();
    for (byte[] file : files.values()) {
      bytes += file == null ? 0 : file.length;
    }
    for (Value output : outputs) {
      bytes += output.heapBytes();
    }
    return bytes;
  }

  Report undone(Outcome instead) {
    return new Report(id, tier, instead, stdout, stderr, outputs, Map.of(), calls, usage, mapping);
  }

  /** Returns this with one more sentence in its error's message. */
  Report noting(String sentence) {
    GuestError error = requireNonNull(outcome.error());
    Outcome noted =
        Outcome.stopped(
            outcome.status(), GuestError.of(error.name(), error.message() + " " + sentence));
    return new Report(id, tier, noted, stdout, stderr, outputs, files, calls, usage, mapping);
  }
}
