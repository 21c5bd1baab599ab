package dev.cloche.server.internal.request;

import dev.cloche.server.internal.config.Tenant;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The fields that say how a session, a prepared program or a workspace is to be kept. */
public record Keeping(Fields fields, Tenant tenant, boolean isDurable) {
  /** Those that say how long it lives. */
  public static final List<String> LIFETIME_FIELDS = List.of("idleTimeoutMs", "maxLifetimeMs");

  private static final Duration DEFAULT_LIFETIME = Duration.ofMinutes(10);
  private static final Duration DEFAULT_DURABLE_LIFETIME = Duration.ofDays(7);

  /** For a new session or program. */
  public Keeping(Fields fields, Tenant tenant) {
    this(fields, tenant, fields.flag("durable").orElse(tenant.isDurableByDefault()));
  }

  /** The longest that it may ask for. */
  Duration ceiling() {
    return tenant.maxLifetime(isDurable);
  }

  /** A time that is given, or else the default. */
  Duration time(String name) {
    return given(name)
        .orElse(
            Collections.min(
                List.of(isDurable ? DEFAULT_DURABLE_LIFETIME : DEFAULT_LIFETIME, ceiling())));
  }

  /** A time that is within the ceiling, if one is given. */
  public Optional<Duration> given(String name) {
    Optional<Duration> time = fields.millis(name);
    if (time.isPresent() && time.get().compareTo(ceiling()) > 0) {
      throw fields.fault(name, "is above the tenant's ceiling of " + ceiling().toMillis());
    }
    return time;
  }

  Map<String, ?> metadata() {
    Fields given = fields.object("metadata");
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    given.names().forEach(name -> members.put(name, given.any(name).orElse(null)));
    return members;
  }
}
