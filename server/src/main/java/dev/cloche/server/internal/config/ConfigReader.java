package dev.cloche.server.internal.config;

import dev.cloche.Quotas;
import dev.cloche.bindings.DenyList;
import dev.cloche.bindings.JdbcAudit;
import dev.cloche.bindings.JsonLinesAudit;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Turns a YAML file into a {@link Config}. */
public final class ConfigReader {
  private static final List<String> SHARED_KEYS =
      List.of(
          "version",
          "tenant",
          "user",
          "tenants",
          "databases",
          "audit",
          "denyList",
          "containers",
          "server");

  /** A longer queue would only turn overload into waiting, and a remote caller can try again. */
  private static final Quotas REMOTE_QUOTAS = Quotas.defaults().maxQueuedCalls(256);

  private final Config config = new Config();
  private final PrintStream log;
  private final Node root;
  private final Databases databases;

  private ConfigReader(Node root, PrintStream log) {
    this.root = root;
    this.log = log;
    boolean hasTenants = root.find("tenants").isPresent();
    root.allowOnly(
        Stream.concat(
                SHARED_KEYS.stream(),
                hasTenants ? Stream.empty() : TenantSection.GRANT_KEYS.stream())
            .toArray(String[]::new));
    databases = new Databases(root.membersOf("databases"), config);
  }

  /**
   * Reads a file for one local tenant, and opens what it names.
   *
   * @param log where guests' log entries go
   * @throws ConfigException if anything in it is wrong
   */
  public static Config read(Path file, Map<String, String> environment, PrintStream log) {
    return new ConfigReader(YamlReader.read(new Source(file, environment)), log)
        .read(ConfigReader::readForCommand);
  }

  /**
   * The same for a server, which needs no file. {@code data} overrides its embedded database's
   * folder.
   */
  public static Config readForServer(
      @Nullable Path file, @Nullable Path data, Map<String, String> environment, PrintStream log) {
    var source = new Source(file == null ? Path.of("cloche.yaml") : file, environment);
    Node root = file == null ? Node.empty(new Place(source, "", 1, 1)) : YamlReader.read(source);
    return new ConfigReader(root, log).read(reader -> reader.readForServer(data));
  }

  private Config read(Consumer<ConfigReader> tenants) {
    try {
      root.find("version").ifPresent(ConfigReader::version);
      root.find("user").ifPresent(node -> config.user = nameIn(node));
      root.find("denyList").ifPresent(this::denyList);
      root.find("containers")
          .ifPresent(node -> config.sandbox.containers(new ContainersSection(node).backend()));
      root.sectionOf("audit").allowOnly("file", "retention");
      tenants.accept(this);
      root.sectionOf("audit").find("file").ifPresent(this::auditFile);
      return config;
    } catch (RuntimeException e) {
      config.close();
      throw e;
    }
  }

  private void readForCommand() {
    String name = localName();
    Node node = root.find("tenants").isEmpty() ? root : root.membersOf("tenants").get(name);
    if (node == null) {
      throw root.error("needs the key tenant, with one of the names under tenants");
    }
    config.local =
        new TenantSection(node, config, databases, log, null).read(name, Quotas.defaults());
  }

  private void readForServer(@Nullable Path data) {
    var server = new ServerSection(root.sectionOf("server"), config);
    DataSource database = server.database(databases, data);
    if (root.find("tenants").isEmpty()) {
      config.local =
          new TenantSection(root, config, databases, log, database)
              .read(localName(), REMOTE_QUOTAS);
    }
    Set<String> keys = new HashSet<>();
    root.membersOf("tenants")
        .forEach(
            (name, node) -> {
              node.allowOnly(
                  Stream.concat(Stream.of("keys"), TenantSection.GRANT_KEYS.stream())
                      .toArray(String[]::new));
              Tenant tenant =
                  new TenantSection(node, config, databases, log, database)
                      .read(name, REMOTE_QUOTAS);
              if (!tenant.keyHashes().stream().allMatch(keys::add)) {
                throw node.get("keys").error("has a key that is given twice");
              }
              config.tenants.put(name, tenant);
            });
    Duration retention =
        root.sectionOf("audit").find("retention").map(Node::duration).orElse(Duration.ofDays(30));
    JdbcAudit audit =
        config.own(root.sectionOf("audit").check(() -> JdbcAudit.over(database, retention)));
    config.sandbox.audit(audit);
    config.server = server.settings(root.find("tenants").isPresent(), !keys.isEmpty(), audit);
  }

  private String localName() {
    return root.find("tenant").map(ConfigReader::nameIn).orElse("default");
  }

  private static String nameIn(Node node) {
    String name = new Reference(node).textOrSecret();
    if (name.isBlank()) {
      throw node.error("must not be blank");
    }
    return name;
  }

  private static void version(Node node) {
    if (node.count() != 1) {
      throw node.error("this release reads only version 1");
    }
  }

  private void auditFile(Node file) {
    try {
      config.sandbox.audit(config.own(JsonLinesAudit.open(file.path())));
    } catch (IOException e) {
      throw file.error(Source.describe(e));
    }
  }

  private void denyList(Node node) {
    node.allowOnly("defaults", "words");
    DenyList list =
        node.find("defaults").map(Node::isTrue).orElse(true) ? DenyList.defaults() : DenyList.of();
    config.sandbox.rule(node.apply("words", list, (it, value) -> it.and(value.texts())));
  }
}
