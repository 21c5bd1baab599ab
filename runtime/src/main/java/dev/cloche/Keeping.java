package dev.cloche;

import static java.util.Objects.requireNonNullElse;

import dev.cloche.internal.registry.Lifetime;
import dev.cloche.internal.registry.Terms;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How a session or a prepared program is to be kept, while its builder gathers that. */
final class Keeping {
  boolean isDurable;
  private @Nullable Duration idle;
  private @Nullable Duration max;
  private Terms chosen = new Terms(Lifetime.DEFAULT);

  void idleTimeout(Duration timeout) {
    chosen = chosen.withIdle(timeout);
    idle = timeout;
  }

  void maxLifetime(Duration lifetime) {
    chosen = chosen.withMax(lifetime);
    max = lifetime;
  }

  void metadata(Map<String, ?> metadata) {
    chosen = chosen.withMetadata(metadata);
  }

  Terms terms(Lifetime byDefault) {
    return new Terms(
        new Lifetime(
            requireNonNullElse(idle, byDefault.idle()), requireNonNullElse(max, byDefault.max())),
        chosen.metadata());
  }
}
