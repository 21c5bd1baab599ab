package dev.cloche.server.internal.config;

import dev.cloche.Quotas;
import dev.cloche.bindings.DenyList;
import dev.cloche.bindings.JsonLinesAudit;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
          "libraries",
          SessionsSection.KEY,
          "server");

  private final Config config = new Config();
  private final PrintStream log;
  private final Node root;
  private final Databases databases;

  private ConfigReader(Node root, PrintStream log) {
    this.root = root;
    this.log = log;
    checkKeys(root);
    databases = new Databases(root.membersOf("databases"), config.resources);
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
    Supplier<Node> contents =
        () -> file == null ? Node.empty(new Place(source, "", 1, 1)) : YamlReader.read(source);
    return new ConfigReader(contents.get(), log)
        .read(reader -> reader.readForServer(data, contents));
  }

  static String localName(Node root) {
    return root.find("tenant").map(ConfigReader::nameIn).orElse("default");
  }

  private static Node checkKeys(Node root) {
    boolean hasTenants = root.find("tenants").isPresent();
    root.allowOnly(
        Stream.concat(
                SHARED_KEYS.stream(),
                hasTenants ? Stream.empty() : TenantSection.GRANT_KEYS.stream())
            .toArray(String[]::new));
    return root;
  }

  private Config read(Consumer<ConfigReader> tenants) {
    try {
      root.find("version").ifPresent(ConfigReader::version);
      root.find("user").ifPresent(node -> config.user = nameIn(node));
      root.find("denyList").ifPresent(this::denyList);
      root.find("containers")
          .ifPresent(node -> config.sandbox.containers(new ContainersSection(node).backend()));
      root.sectionOf("audit").allowOnly("file", "retention", "spool", "maxSpoolBytes");
      tenants.accept(this);
      root.sectionOf("audit").find("file").ifPresent(this::auditFile);
      return config;
    } catch (RuntimeException e) {
      config.close();
      throw e;
    }
  }

  private void readForCommand() {
    String name = localName(root);
    Node node = root.find("tenants").isEmpty() ? root : root.membersOf("tenants").get(name);
    if (node == null) {
      throw root.error("needs the key tenant, with one of the names under tenants");
    }
    LibrariesSection.apply(root, name::equals, config.sandbox);
    new SessionsSection(root.sectionOf(SessionsSection.KEY))
        .apply(config, databases, Optional::empty);
    config.local =
        new TenantSection(node, config.resources, databases, log, null)
            .read(name, Quotas.defaults());
  }

  private void readForServer(@Nullable Path data, Supplier<Node> contents) {
    var server = new ServerReader(root, data, config, databases, log);
    config.access = server.access(root);
    LibrariesSection.apply(root, name -> true, config.sandbox);
    config.rereading = () -> server.accessAfterChange(checkKeys(contents.get()));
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
      config.sandbox.audit(config.resources.own(JsonLinesAudit.open(file.path())));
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
