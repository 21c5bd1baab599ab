package dev.cloche.server.internal.config;

import dev.cloche.bindings.JdbcAudit;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The {@code server} key.
 *
 * @param anonymous the tenant of callers without a key, if there is one
 * @param mayBePublic whether keys, or naming that tenant, allow an address other than loopback
 * @param hosts the names, besides its addresses, under which callers without a key may reach it
 */
public record ServerSettings(
    Optional<Tenant> anonymous,
    boolean mayBePublic,
    List<String> hosts,
    int maxBodyBytes,
    Duration warmUp,
    Duration drainTimeout,
    JdbcAudit audit) {}
