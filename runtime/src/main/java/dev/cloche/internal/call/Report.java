package dev.cloche.internal.call;

import dev.cloche.HostCall;
import dev.cloche.Usage;
import dev.cloche.spi.Outcome;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The fields of a {@link dev.cloche.Result}. */
public record Report(
    String id,
    Outcome outcome,
    String stdout,
    String stderr,
    Map<String, byte @Nullable []> files,
    List<HostCall> calls,
    Usage usage) {}
