package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cloche.server.internal.config.ServerSettings;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Digests;
import io.github.bucket4j.Bucket;
import io.javalin.http.Context;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Decides a request's tenant from its key alone, and keeps other sites' pages out. */
final class Gate {
  private static final Tenant.RateLimit QUICK_REFUSALS = new Tenant.RateLimit(100, 1000);
  private static final Pattern BEARER = Pattern.compile("(?i)^Bearer +");
  private static final Pattern PORT = Pattern.compile(":\\d*$");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

  private final Map<String, Tenant> byKeyHash = new HashMap<>();
  private final Map<String, Bucket> buckets = new HashMap<>();
  private final Map<String, Bucket> refusals = new HashMap<>();
  private final ServerSettings settings;
  private final boolean isOnLoopback;

  Gate(Collection<Tenant> tenants, ServerSettings settings, boolean isOnLoopback) {
    this.settings = settings;
    this.isOnLoopback = isOnLoopback;
    for (Tenant tenant : tenants) {
      refusals.put(tenant.name(), bucketOf(QUICK_REFUSALS));
      tenant.keyHashes().forEach(hash -> byKeyHash.put(hash, tenant));
      tenant.rateLimit().ifPresent(rate -> buckets.put(tenant.name(), bucketOf(rate)));
    }
  }

  Tenant admit(Context context) {
    checkAddressing(context);
    Tenant tenant = tenantOf(context);
    Bucket bucket = buckets.get(tenant.name());
    if (bucket != null && !bucket.tryConsume(1)) {
      throw new Problem(429, "The tenant is over its rate limit.");
    }
    return tenant;
  }

  /**
   * A page that has no key could otherwise call from another site, or by a name rebound to here.
   */
  void checkAddressing(Context context) {
    String host = Objects.requireNonNullElse(context.header("Host"), "").toLowerCase(Locale.ROOT);
    String origin = context.header("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Problem(403, "The Origin header is another site's.");
    }
    if (settings.anonymous().isPresent()
        && keyOf(context) == null
        && !isOwnName(PORT.matcher(host).replaceFirst(""))) {
      throw new Problem(
          403, "The Host header is not one of this server's names. Add it to server.hosts.");
    }
  }

  /**
   * Clients that try again at once would take the processors from the calls that were admitted. So
   * past this rate, a refusal for overload itself takes the second that it asks them to wait.
   */
  boolean mayRefuseAtOnce(Tenant tenant) {
    return requireNonNull(refusals.get(tenant.name())).tryConsume(1);
  }

  private boolean isOwnName(String host) {
    return LOOPBACK.matcher(host).matches()
        || settings.hosts().contains(host)
        || (!isOnLoopback && ADDRESS.matcher(host).matches());
  }

  private Tenant tenantOf(Context context) {
    String key = keyOf(context);
    if (key == null) {
      return settings
          .anonymous()
          .orElseThrow(
              () ->
                  new Problem(401, "The request needs an API key, as Authorization: Bearer KEY."));
    }
    // The time that a lookup takes tells of the hash, which tells nothing of the key.
    Tenant tenant = byKeyHash.get(Digests.sha256(key.getBytes(UTF_8)));
    if (tenant == null) {
      throw new Problem(401, "The API key is not one of this server's.");
    }
    return tenant;
  }

  /** Piston's clients send the key alone, and may send one to a server that has none. */
  private @Nullable String keyOf(Context context) {
    String header = context.header("Authorization");
    return header == null || byKeyHash.isEmpty() ? null : BEARER.matcher(header).replaceFirst("");
  }

  private static Bucket bucketOf(Tenant.RateLimit rate) {
    return Bucket.builder()
        .addLimit(
            limit ->
                limit.capacity(rate.burst()).refillGreedy(rate.perSecond(), Duration.ofSeconds(1)))
        .build();
  }
}
