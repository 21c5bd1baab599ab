package dev.cloche.server.internal.config;

import dev.cloche.Sandbox;
import dev.cloche.bindings.JdbcAudit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The {@code server} key. */
record ServerSection(Node node) {
  /** The keys that a reload does not read. */
  static final List<String> FIXED_KEYS =
      List.of(
          "database",
          "data",
          "maxBodyBytes",
          "memoryBudgetBytes",
          "requestTimeout",
          "warmUp",
          "drainDelay",
          "drainTimeout");

  private static final long MAX_BODY_BYTES = 1 << 30;

  ServerSection {
    node.allowOnly(
        Stream.concat(Stream.of("anonymous", "hosts", "operatorKeys"), FIXED_KEYS.stream())
            .toArray(String[]::new));
  }

  /** The folder for the server's own files, unless it has a database and none is named. */
  Optional<Path> dataFolder(@Nullable Path given) {
    return Optional.ofNullable(given)
        .or(() -> node.find("data").map(Node::path))
        .or(
            () ->
                Optional.of(node.place().source().resolve("cloche-data"))
                    .filter(unused -> node.find("database").isEmpty()));
  }

  ServerSettings settings(Sandbox.Builder sandbox, JdbcAudit audit, DataSource database) {
    node.apply("memoryBudgetBytes", sandbox, (it, value) -> it.memoryBudgetBytes(value.bytes()));
    long maxBodyBytes = node.find("maxBodyBytes").map(Node::bytes).orElse(96L << 20);
    if (maxBodyBytes > MAX_BODY_BYTES) {
      throw node.get("maxBodyBytes").error("must be at most 1GiB");
    }
    Duration requestTimeout = time("requestTimeout", 30);
    if (requestTimeout.toMillis() < 100 || requestTimeout.toHours() >= 24) {
      throw node.get("requestTimeout").error("must be at least 100ms, and less than a day");
    }
    return new ServerSettings(
        (int) maxBodyBytes,
        requestTimeout,
        time("warmUp", 15),
        time("drainDelay", 0),
        time("drainTimeout", 25),
        audit,
        database);
  }

  /** Says who besides the holders of its tenants' keys may call. */
  void admitOthers(Access access, boolean hasTenants) {
    Optional<Tenant> named = node.find("anonymous").map(name -> tenantNamed(name, access));
    if (hasTenants && !access.hasKeys() && named.isEmpty()) {
      throw node.error("nobody could call: give a tenant keys, or name one as server.anonymous");
    }
    access.anonymous = hasTenants ? named : access.tenants().stream().findAny();
    access.mayBePublic = access.hasKeys() || named.isPresent();
    access.hosts =
        node.find("hosts").stream()
            .flatMap(hosts -> Stream.of(hosts.texts()))
            .map(host -> host.toLowerCase(Locale.ROOT))
            .toList();
    access.operatorKeyHashes = TenantSection.keyHashes(node, "operatorKeys");
    if (access.operatorKeyHashes.stream().anyMatch(access.byKeyHash::containsKey)) {
      throw node.get("operatorKeys").error("has a key that is also a tenant's");
    }
  }

  private Duration time(String key, int defaultSeconds) {
    return node.find(key).map(Node::duration).orElse(Duration.ofSeconds(defaultSeconds));
  }

  private static Tenant tenantNamed(Node name, Access access) {
    return Optional.ofNullable(access.tenants.get(name.text()))
        .orElseThrow(() -> name.error("must name a tenant"));
  }
}
