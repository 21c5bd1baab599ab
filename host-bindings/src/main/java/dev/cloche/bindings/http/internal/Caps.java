package dev.cloche.bindings.http.internal;

import java.time.Duration;

/** The limits that {@link dev.cloche.bindings.http.Fetch.Builder} documents. */
public record Caps(long requestBytes, int responseBytes, int requests, Duration timeout) {}
