package dev.cloche.internal.call;

import dev.cloche.Usage;
import dev.cloche.spi.Outcome;

/** The fields of a {@link dev.cloche.Result}. */
public record Report(String id, Outcome outcome, String stdout, String stderr, Usage usage) {}
