package dev.cloche.server.internal.config;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.bindings.GuestLogger;
import dev.cloche.bindings.KeyValue;
import dev.cloche.bindings.http.Fetch;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** One tenant's keys, at the top of the file or under {@code tenants}. */
final class TenantSection {
  static final List<String> GRANT_KEYS =
      List.of(
          "http",
          "sql",
          "keyValue",
          "logger",
          "tools",
          "mcpServers",
          "quotas",
          "ceilings",
          "rateLimit",
          "maxLifetime");

  private static final Pattern KEY_HASH = Pattern.compile("sha256:(\\p{XDigit}{64})");

  private final Node node;
  private final Closeables resources;
  private Optional<Fetch> fetch = Optional.empty();
  private final Databases databases;
  private final PrintStream log;
  private final @Nullable DataSource serverDatabase;
  private final Map<String, Binding> bindings = new LinkedHashMap<>();

  TenantSection(
      Node node,
      Closeables resources,
      Databases databases,
      PrintStream log,
      @Nullable DataSource serverDatabase) {
    this.node = node;
    this.resources = resources;
    this.databases = databases;
    this.log = log;
    this.serverDatabase = serverDatabase;
  }

  Tenant read(String name, Quotas defaults) {
    node.check(() -> Job.javascript("").tenant(name));
    fetch = node.find("http").map(http -> resources.own(new HttpSection(http).fetch()));
    fetch.ifPresent(granted -> bindings.put("fetch", granted.binding()));
    node.find("logger").ifPresent(this::logger);
    node.membersOf("sql")
        .forEach((binding, sql) -> bind(binding, sql, new SqlSection(sql).binding(databases)));
    node.membersOf("keyValue").forEach(this::keyValue);
    node.membersOf("tools")
        .forEach(
            (binding, tools) -> bind(binding, tools, new ToolsSection(tools, resources).binding()));
    node.membersOf("mcpServers")
        .forEach(
            (binding, server) ->
                bind(binding, server, new McpServerSection(server, resources).binding()));
    return new Tenant(
        name,
        new QuotasSection(node).quotas(defaults),
        bindings,
        keyHashes(node, "keys"),
        node.find("rateLimit").map(TenantSection::rateLimit),
        node.find("maxLifetime").map(Node::duration),
        fetch.map(Fetch::binding),
        false);
  }

  /** What {@link #read} made of the key {@code http}. */
  Optional<Fetch> fetch() {
    return fetch;
  }

  static List<String> keyHashes(Node section, String key) {
    return section.find(key).stream()
        .flatMap(keys -> keys.elements().stream())
        .map(TenantSection::keyHash)
        .toList();
  }

  private static String keyHash(Node key) {
    Matcher hash = KEY_HASH.matcher(new Reference(key).textOrSecret());
    if (!hash.matches()) {
      throw key.error(
          "must be a key's hash as `cloche key` prints it, such as sha256:9f86..., and never the key");
    }
    return hash.group(1).toLowerCase(Locale.ROOT);
  }

  private static Tenant.RateLimit rateLimit(Node limit) {
    limit.allowOnly("perSecond", "burst");
    int perSecond = limit.get("perSecond").count();
    return new Tenant.RateLimit(perSecond, limit.find("burst").map(Node::count).orElse(perSecond));
  }

  private void keyValue(String name, Node section) {
    section.allowOnly("database", "maxKeys", "maxBytes");
    DataSource database = section.find("database").map(databases::named).orElse(serverDatabase);
    KeyValue store =
        database == null ? KeyValue.inMemory() : section.check(() -> KeyValue.over(database));
    store = section.apply("maxKeys", store, (it, value) -> it.maxKeys(value.count()));
    store = section.apply("maxBytes", store, (it, value) -> it.maxBytes(value.bytes()));
    bind(name, section, store.binding());
  }

  private void logger(Node section) {
    section.allowOnly("name", "maxEntries", "maxBytes");
    GuestLogger logger = GuestLogger.to(entry -> log.println(entry.toJson()));
    logger = section.apply("maxEntries", logger, (it, value) -> it.maxEntries(value.count()));
    logger = section.apply("maxBytes", logger, (it, value) -> it.maxBytes(value.bytes()));
    bind(section.find("name").map(Node::text).orElse("log"), section, logger.binding());
  }

  /** Tries the name at once, so that a fault in it is reported at its place in the file. */
  private void bind(String name, Node place, Binding binding) {
    if (name.equals("fetch") || bindings.put(name, binding) != null) {
      throw place.error("the name " + name + " belongs to another capability");
    }
    place.check(() -> Job.javascript("").bind(name, binding));
  }
}
