package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Quotas;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a configuration gives one tenant.
 *
 * @param keyHashes its API keys' SHA-256, in hexadecimal
 * @param maxLifetime the longest that its sessions and workspaces may ask to live, if that is set
 * @param workspaceFetch what takes its workspaces' HTTP requests
 * @param isDurableByDefault whether its sessions and programs are stored unless they say otherwise
 */
public record Tenant(
    String name,
    Quotas quotas,
    Map<String, Binding> bindings,
    List<String> keyHashes,
    Optional<RateLimit> rateLimit,
    Optional<Duration> maxLifetime,
    Optional<Binding> workspaceFetch,
    boolean isDurableByDefault) {

  /** So many requests a second, of which {@code burst} may come at once. */
  public record RateLimit(int perSecond, int burst) {}

  static Tenant withNothing(Quotas quotas) {
    return new Tenant(
        "default",
        quotas,
        Map.of(),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        false);
  }

  Tenant onServer(Optional<Binding> fetch, boolean durable) {
    return new Tenant(name, quotas, bindings, keyHashes, rateLimit, maxLifetime, fetch, durable);
  }

  /** The longest that something of its may ask to live. */
  public Duration maxLifetime(boolean isDurable) {
    return maxLifetime.orElse(Duration.ofDays(isDurable ? 30 : 1));
  }

  /** Returns the job as this tenant's, with its bindings. */
  public Job grant(Job job) {
    Job granted = job.tenant(name);
    for (var binding : bindings.entrySet()) {
      granted = granted.bind(binding.getKey(), binding.getValue());
    }
    return granted;
  }
}
