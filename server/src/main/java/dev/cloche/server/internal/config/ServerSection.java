package dev.cloche.server.internal.config;

import dev.cloche.bindings.JdbcAudit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The {@code server} key. */
record ServerSection(Node node, Config config) {
  private static final long MAX_BODY_BYTES = 1 << 30;

  ServerSection {
    node.allowOnly(
        "anonymous",
        "hosts",
        "database",
        "data",
        "maxBodyBytes",
        "memoryBudgetBytes",
        "warmUp",
        "drainTimeout");
    node.apply(
        "memoryBudgetBytes", config.sandbox, (it, value) -> it.memoryBudgetBytes(value.bytes()));
  }

  /** Where the audit log goes, and key-value data that names no other. */
  DataSource database(Databases databases, @Nullable Path data) {
    Optional<Node> named = node.find("database");
    if (named.isPresent()) {
      return databases.named(named.get());
    }
    Path folder =
        data != null
            ? data
            : node.find("data")
                .map(Node::path)
                .orElse(node.place().source().resolve("cloche-data"));
    return EmbeddedDatabase.open(folder, config);
  }

  ServerSettings settings(boolean hasTenants, boolean hasKeys, JdbcAudit audit) {
    Optional<Tenant> named = node.find("anonymous").map(this::tenantNamed);
    if (hasTenants && !hasKeys && named.isEmpty()) {
      throw node.error("nobody could call: give a tenant keys, or name one as server.anonymous");
    }
    long maxBodyBytes = node.find("maxBodyBytes").map(Node::bytes).orElse(96L << 20);
    if (maxBodyBytes > MAX_BODY_BYTES) {
      throw node.get("maxBodyBytes").error("must be at most 1GiB");
    }
    return new ServerSettings(
        hasTenants ? named : Optional.of(config.local),
        hasKeys || named.isPresent(),
        node.find("hosts").stream()
            .flatMap(hosts -> Stream.of(hosts.texts()))
            .map(host -> host.toLowerCase(Locale.ROOT))
            .toList(),
        (int) maxBodyBytes,
        node.find("warmUp").map(Node::duration).orElse(Duration.ofSeconds(15)),
        node.find("drainTimeout").map(Node::duration).orElse(Duration.ofSeconds(25)),
        audit);
  }

  private Tenant tenantNamed(Node name) {
    return config.tenants().stream()
        .filter(tenant -> tenant.name().equals(name.text()))
        .findAny()
        .orElseThrow(() -> name.error("must name a tenant"));
  }
}
