package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.cloche.server.internal.config.Access;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Digests;
import io.github.bucket4j.Bucket;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;

/** Decides a request's tenant from its key alone, and keeps other sites' pages out. */
final class Gate {
  private static final Tenant.RateLimit QUICK_REFUSALS = new Tenant.RateLimit(100, 1000);
  private static final Pattern BEARER = Pattern.compile("(?i)^Bearer +");
  private static final Pattern PORT = Pattern.compile(":\\d*$");
  private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d{1,3}){3}|\\[::1]");
  private static final Pattern ADDRESS =
      Pattern.compile("\\d{1,3}(\\.\\d{1,3}){3}|\\[[\\p{XDigit}:.]+]");

  /** A tenant's bucket outlasts a reload that leaves its rate as it is. */
  private record Rate(String tenant, Tenant.RateLimit limit) {}

  private final Map<Rate, Bucket> buckets = new ConcurrentHashMap<>();
  private final Map<String, Bucket> refusals = new ConcurrentHashMap<>();
  private final boolean isOnLoopback;

  Gate(boolean isOnLoopback) {
    this.isOnLoopback = isOnLoopback;
  }

  void checkRate(Tenant tenant) {
    Optional<Bucket> bucket =
        tenant
            .rateLimit()
            .map(
                limit ->
                    buckets.computeIfAbsent(
                        new Rate(tenant.name(), limit), rate -> bucketOf(limit)));
    if (bucket.isPresent() && !bucket.get().tryConsume(1)) {
      throw new Problem(429, "The tenant is over its rate limit.");
    }
  }

  void admitOperator(HttpFields headers, Access access) {
    String header = headers.get("Authorization");
    if (header == null || !access.operatorKeyHashes().contains(hashOf(header))) {
      throw new Problem(
          401, "The route needs one of server.operatorKeys, as Authorization: Bearer KEY.");
    }
  }

  /**
   * A page that has no key could otherwise call from another site, or by a name rebound to here.
   */
  void checkAddressing(HttpFields headers, Access access, boolean hasToken) {
    String host = Objects.requireNonNullElse(headers.get("Host"), "").toLowerCase(Locale.ROOT);
    String origin = headers.get("Origin");
    if (origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host)) {
      throw new Problem(403, "The Origin header is another site's.");
    }
    if (!hasToken
        && access.anonymous().isPresent()
        && keyOf(headers, access) == null
        && !isOwnName(PORT.matcher(host).replaceFirst(""), access)) {
      throw new Problem(
          403, "The Host header is not one of this server's names. Add it to server.hosts.");
    }
  }

  /**
   * Clients that try again at once would take the processors from the calls that were admitted. So
   * past this rate, a refusal for overload itself takes the second that it asks them to wait.
   */
  boolean mayRefuseAtOnce(Tenant tenant) {
    return refusals
        .computeIfAbsent(tenant.name(), unused -> bucketOf(QUICK_REFUSALS))
        .tryConsume(1);
  }

  private boolean isOwnName(String host, Access access) {
    return LOOPBACK.matcher(host).matches()
        || access.hosts().contains(host)
        || (!isOnLoopback && ADDRESS.matcher(host).matches());
  }

  Tenant tenantOf(HttpFields headers, Access access) {
    String key = keyOf(headers, access);
    if (key == null) {
      return access
          .anonymous()
          .orElseThrow(
              () ->
                  new Problem(401, "The request needs an API key, as Authorization: Bearer KEY."));
    }
    return access
        .withKeyHash(hashOf(key))
        .orElseThrow(() -> new Problem(401, "The API key is not one of this server's."));
  }

  /** The time that a lookup takes tells of the hash, which tells nothing of the key. */
  static String keyHashOf(HttpFields headers) {
    return hashOf(requireNonNullElse(keyIn(headers), ""));
  }

  private static String hashOf(String authorization) {
    return Digests.sha256(BEARER.matcher(authorization).replaceFirst("").getBytes(UTF_8));
  }

  /** Piston's clients send the key alone, and may send one to a server that has none. */
  private static @Nullable String keyOf(HttpFields headers, Access access) {
    return access.hasKeys() ? keyIn(headers) : null;
  }

  /** The second header is the one that E2B's clients use. */
  private static @Nullable String keyIn(HttpFields headers) {
    return headers.contains("Authorization")
        ? headers.get("Authorization")
        : headers.get("X-API-Key");
  }

  private static Bucket bucketOf(Tenant.RateLimit rate) {
    return Bucket.builder()
        .addLimit(
            limit ->
                limit.capacity(rate.burst()).refillGreedy(rate.perSecond(), Duration.ofSeconds(1)))
        .build();
  }
}
