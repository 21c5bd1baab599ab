package dev.cloche.server.internal.config;

import dev.cloche.bindings.http.Fetch;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Who may call a server, and what each is granted: the part of a configuration that can be
 * reloaded. Its connections stay open until it has been replaced and its last request has ended.
 */
public final class Access {
  final Closeables resources = new Closeables();
  final Map<String, Tenant> tenants = new LinkedHashMap<>();
  final Map<String, Tenant> byKeyHash = new HashMap<>();
  final Map<String, Fetch> fetchByTenant = new HashMap<>();
  Optional<Tenant> anonymous = Optional.empty();
  boolean mayBePublic;
  List<String> hosts = List.of();
  List<String> operatorKeyHashes = List.of();

  /** Its requests, and one more while it is the current one. */
  private final AtomicInteger holders = new AtomicInteger(1);

  Access() {}

  public Collection<Tenant> tenants() {
    return tenants.values();
  }

  /** Finds the tenant whose key has this SHA-256, in hexadecimal. */
  public Optional<Tenant> withKeyHash(String hash) {
    return Optional.ofNullable(byKeyHash.get(hash));
  }

  public boolean hasKeys() {
    return !byKeyHash.isEmpty();
  }

  /** The tenant of callers without a key, if there is one. */
  public Optional<Tenant> anonymous() {
    return anonymous;
  }

  /** Whether keys, or naming that tenant, allow an address other than loopback. */
  public boolean mayBePublic() {
    return mayBePublic;
  }

  /** The names, besides its addresses, under which callers without a key may reach the server. */
  public List<String> hosts() {
    return hosts;
  }

  public List<String> operatorKeyHashes() {
    return operatorKeyHashes;
  }

  /** Undoes {@link Config#holdAccess}. */
  public void release() {
    if (holders.decrementAndGet() == 0) {
      resources.close();
    }
  }

  boolean tryHold() {
    return holders.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }
}
