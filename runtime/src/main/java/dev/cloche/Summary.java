package dev.cloche;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What can be told of a session, a prepared program or a workspace without using it.
 *
 * @param language null for a workspace
 * @param metadata what it was given when it was made
 * @param expires when it ends, unless it is used or extended before
 */
public record Summary(
    String id,
    @Nullable String language,
    boolean isDurable,
    Map<String, @Nullable Object> metadata,
    Instant created,
    Instant expires,
    Duration idleTimeout,
    Duration maxLifetime) {}
