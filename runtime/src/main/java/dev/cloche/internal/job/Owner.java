package dev.cloche.internal.job;

import org.jspecify.annotations.Nullable;

/** The tenant and end user that something belongs to. */
public record Owner(String tenant, @Nullable String user) {}
