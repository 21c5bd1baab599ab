package dev.cloche.internal.registry;

import static java.util.Objects.requireNonNull;

import dev.cloche.InvalidJobException;
import dev.cloche.Summary;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What an owner chooses for something that it keeps.
 *
 * @param metadata a JSON object
 */
public record Terms(Lifetime lifetime, Value metadata) {
  private static final int MAX_METADATA_BYTES = 4 << 10;
  private static final Value NO_METADATA = Value.parse("{}");

  /** With no metadata. */
  public Terms(Lifetime lifetime) {
    this(lifetime, NO_METADATA);
  }

  public Terms withIdle(Duration idle) {
    return new Terms(new Lifetime(idle, lifetime.max()), metadata);
  }

  public Terms withMax(Duration max) {
    return new Terms(new Lifetime(lifetime.idle(), max), metadata);
  }

  public Terms withMetadata(Map<String, ?> members) {
    try {
      return new Terms(
          lifetime, members.isEmpty() ? NO_METADATA : Value.of(members, MAX_METADATA_BYTES));
    } catch (ValueException e) {
      throw new InvalidJobException("metadata", e.getMessage());
    }
  }

  /** Describes what has these terms. */
  @SuppressWarnings("unchecked") // It was made of such a map.
  public Summary summary(
      String id, @Nullable String language, boolean isDurable, Instant created, Instant expires) {
    return new Summary(
        id,
        language,
        isDurable,
        (Map<String, @Nullable Object>) requireNonNull(metadata.toJava()),
        created,
        expires,
        lifetime.idle(),
        lifetime.max());
  }
}
