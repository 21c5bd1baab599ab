package dev.cloche.server.internal.config;

import dev.cloche.Quotas;
import dev.cloche.bindings.JdbcAudit;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Reads what only a server needs of a configuration, and reads its {@link Access} again on demand.
 */
final class ServerReader {
  /** A longer queue would only turn overload into waiting, and a remote caller can try again. */
  private static final Quotas REMOTE_QUOTAS = Quotas.defaults().maxQueuedCalls(256);

  /** Enough for a healthy database, and little beside a call's own time. */
  private static final Duration COMMIT_WAIT = Duration.ofMillis(20);

  private static final List<String> FIXED_KEYS =
      List.of(
          "version", "audit", "denyList", "containers", LibrariesSection.KEY, SessionsSection.KEY);

  private final Node first;
  private final Config config;
  private final Databases databases;
  private final PrintStream log;
  private final DataSource database;

  ServerReader(
      Node root, @Nullable Path data, Config config, Databases databases, PrintStream log) {
    first = root;
    this.config = config;
    this.databases = databases;
    this.log = log;
    var server = new ServerSection(root.sectionOf("server"));
    Optional<Path> folder = server.dataFolder(data);
    Optional<Node> named = server.node().find("database");
    DataSource shared =
        named
            .map(databases::named)
            .orElseGet(() -> EmbeddedDatabase.open(folder.orElseThrow(), config.resources));
    JdbcAudit audit =
        openAudit(root.sectionOf("audit"), named.map(databases::auditPool).orElse(shared), folder);
    named.ifPresent(name -> databases.failFastWhile(name, audit::isDatabaseAway));
    database = shared;
    config
        .sandbox
        .audit(audit)
        .sharedWorkspaceFetch(tenant -> Optional.of(config.currentFetchOf(tenant)));
    new SessionsSection(root.sectionOf(SessionsSection.KEY))
        .apply(
            config, databases, () -> Optional.of(named.map(databases::sessionPool).orElse(shared)));
    config.server = server.settings(config.sandbox, audit, shared);
  }

  /** Reads the file as it is now, and refuses a change that would take a restart. */
  Access accessAfterChange(Node root) {
    FIXED_KEYS.forEach(key -> checkUnchanged(first, root, key));
    ServerSection.FIXED_KEYS.forEach(
        key -> checkUnchanged(first.sectionOf("server"), root.sectionOf("server"), key));
    root.membersOf("tenants")
        .forEach(
            (name, tenant) ->
                checkUnchanged(
                    first.sectionOf("tenants").sectionOf(name), tenant, LibrariesSection.KEY));
    return databases.redefinedFor(
        root.membersOf("databases"),
        () -> {
          root.sectionOf("server").find("database").ifPresent(databases::named);
          return access(root);
        });
  }

  Access access(Node root) {
    var access = new Access();
    try {
      boolean hasTenants = root.find("tenants").isPresent();
      if (!hasTenants) {
        add(ConfigReader.localName(root), root, access);
      }
      root.membersOf("tenants")
          .forEach(
              (name, node) -> {
                node.allowOnly(
                    Stream.concat(
                            Stream.of("keys", LibrariesSection.KEY),
                            TenantSection.GRANT_KEYS.stream())
                        .toArray(String[]::new));
                add(name, node, access);
              });
      new ServerSection(root.sectionOf("server")).admitOthers(access, hasTenants);
      return access;
    } catch (RuntimeException e) {
      access.release();
      throw e;
    }
  }

  private void add(String name, Node node, Access access) {
    var section = new TenantSection(node, access.resources, databases, log, database);
    Tenant read = section.read(name, REMOTE_QUOTAS);
    section.fetch().ifPresent(fetch -> access.fetchByTenant.put(name, fetch));
    Tenant tenant =
        read.onServer(
            section.fetch().map(unused -> config.currentFetchOf(name)),
            new SessionsSection(first.sectionOf(SessionsSection.KEY)).isDurableByDefault());
    access.tenants.put(name, tenant);
    for (String hash : tenant.keyHashes()) {
      if (access.byKeyHash.put(hash, tenant) != null) {
        throw node.get("keys").error("has a key that is given twice");
      }
    }
  }

  private JdbcAudit openAudit(Node section, DataSource source, Optional<Path> dataFolder) {
    Duration retention = section.find("retention").map(Node::duration).orElse(Duration.ofDays(30));
    JdbcAudit.Builder audit =
        section.check(() -> JdbcAudit.builder(source, retention)).commitWait(COMMIT_WAIT);
    section.find("spool").map(Node::path).or(() -> dataFolder).ifPresent(audit::spool);
    section.apply("maxSpoolBytes", audit, (it, value) -> it.maxSpoolBytes(value.bytes()));
    return config.resources.own(section.check(audit::open));
  }

  private static void checkUnchanged(Node before, Node now, String key) {
    if (!before.find(key).map(Node::plain).equals(now.find(key).map(Node::plain))) {
      throw now.find(key).orElse(now).error("a change to " + key + " takes a restart");
    }
  }
}
