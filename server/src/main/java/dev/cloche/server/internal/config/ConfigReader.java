package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.bindings.DenyList;
import dev.cloche.bindings.GuestLogger;
import dev.cloche.bindings.JsonLinesAudit;
import dev.cloche.bindings.KeyValue;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Turns a YAML file into a {@link Config}. */
public final class ConfigReader {
  private final Config config = new Config();
  private final Set<String> bindingNames = new HashSet<>(Set.of("fetch"));
  private final PrintStream log;
  private final Node root;
  private final Databases databases;

  private ConfigReader(Node root, PrintStream log) {
    this.root = root;
    this.log = log;
    root.allowOnly(
        "version",
        "tenant",
        "user",
        "http",
        "databases",
        "sql",
        "keyValue",
        "logger",
        "audit",
        "denyList",
        "containers",
        "quotas",
        "ceilings");
    databases = new Databases(root.membersOf("databases"), config);
  }

  /**
   * Reads a file, and opens what it names.
   *
   * @param log where guests' log entries go
   * @throws ConfigException if anything in it is wrong
   */
  public static Config read(Path file, Map<String, String> environment, PrintStream log) {
    var reader = new ConfigReader(YamlReader.read(new Source(file, environment)), log);
    try {
      reader.readSections();
      return reader.config;
    } catch (RuntimeException e) {
      reader.config.close();
      throw e;
    }
  }

  private void readSections() {
    root.find("version").ifPresent(ConfigReader::version);
    root.find("tenant").ifPresent(this::tenant);
    root.find("user").ifPresent(this::user);
    root.find("http").ifPresent(this::http);
    root.find("logger").ifPresent(this::logger);
    root.find("denyList").ifPresent(this::denyList);
    root.membersOf("sql")
        .forEach((name, node) -> bind(name, node, new SqlSection(node).binding(databases)));
    root.membersOf("keyValue").forEach(this::keyValue);
    root.find("audit").ifPresent(this::audit);
    root.find("containers")
        .ifPresent(node -> config.sandbox.containers(new ContainersSection(node).backend()));
    config.sandbox.quotas(new QuotasSection(root).quotas());
  }

  private static void version(Node node) {
    if (node.count() != 1) {
      throw node.error("this release reads only version 1");
    }
  }

  private void tenant(Node node) {
    String tenant = new Reference(node).textOrSecret();
    config.add(node, job -> job.tenant(tenant));
  }

  private void user(Node node) {
    String user = new Reference(node).textOrSecret();
    config.add(node, job -> job.user(user));
  }

  private void http(Node node) {
    Binding fetch = config.own(new HttpSection(node).fetch()).binding();
    config.add(node, job -> job.bind("fetch", fetch));
  }

  private void keyValue(String name, Node node) {
    node.allowOnly("database", "maxKeys", "maxBytes");
    KeyValue store =
        node.apply(
            "database",
            KeyValue.inMemory(),
            (unused, value) -> KeyValue.over(databases.named(value)));
    store = node.apply("maxKeys", store, (it, value) -> it.maxKeys(value.count()));
    store = node.apply("maxBytes", store, (it, value) -> it.maxBytes(value.bytes()));
    bind(name, node, store.binding());
  }

  private void logger(Node node) {
    node.allowOnly("name", "maxEntries", "maxBytes");
    GuestLogger logger = GuestLogger.to(entry -> log.println(entry.toJson()));
    logger = node.apply("maxEntries", logger, (it, value) -> it.maxEntries(value.count()));
    logger = node.apply("maxBytes", logger, (it, value) -> it.maxBytes(value.bytes()));
    bind(node.find("name").map(Node::text).orElse("log"), node, logger.binding());
  }

  private void audit(Node node) {
    node.allowOnly("file");
    Node file = node.get("file");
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

  private void bind(String name, Node node, Binding binding) {
    if (!bindingNames.add(name)) {
      throw node.error("the name " + name + " belongs to another capability");
    }
    config.add(node, job -> job.bind(name, binding));
  }
}
