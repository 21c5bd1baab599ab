package dev.cloche.server.internal.config;

import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.zaxxer.hikari.HikariConfig;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;

/** The {@code databases} key: a pool for each database, opened once a capability names it. */
final class Databases {
  private static final Pattern RELATIVE_H2 =
      Pattern.compile(
          "(jdbc:h2:(?:file:|retry:|async:)*)(\\.\\.?[/\\\\][^;]*)(.*)", Pattern.DOTALL);

  /**
   * It logs a URL that it cannot parse, password and all. Its level lasts only while it is held.
   */
  private static final Logger POSTGRESQL_LOG = Logger.getLogger("org.postgresql");

  /**
   * Ends the wait on a server that has fallen silent, where a statement sets no time of its own.
   */
  private static final String SILENCE_SECONDS = "60";

  private static final int SETUP_MILLIS = 3_600_000;
  private static final int AUDIT_CONNECTIONS = 4;
  private static final long OWN_CONNECTING_MILLIS = 3000;

  private record Definition(Node node, HikariConfig settings) {}

  /** The first pool is for capabilities. */
  private record Opened(Definition definition, List<Pool> pools) {}

  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, Opened> opened = new HashMap<>();
  private final Closeables owner;

  Databases(Map<String, Node> nodes, Closeables owner) {
    this.owner = owner;
    POSTGRESQL_LOG.setLevel(Level.OFF);
    define(nodes);
  }

  /**
   * Reads something with the databases that the file has now. If that fails, those that it opened
   * are closed.
   */
  <T> T redefinedFor(Map<String, Node> nodes, Supplier<T> reading) {
    Set<String> inUse = Set.copyOf(opened.keySet());
    try {
      define(nodes);
      T read = reading.get();
      definitions.forEach(
          (name, now) ->
              poolsOf(name)
                  .forEach(
                      pool ->
                          pool.getHikariConfigMXBean().setPassword(now.settings().getPassword())));
      return read;
    } catch (RuntimeException e) {
      opened.keySet().stream()
          .filter(name -> !inUse.contains(name))
          .flatMap(name -> poolsOf(name).stream())
          .forEach(Pool::close);
      opened.keySet().retainAll(inUse);
      throw e;
    }
  }

  /** Opens a second pool, so that no tenant's statements can keep audit records waiting. */
  DataSource auditPool(Node name) {
    return ownPool(name, AUDIT_CONNECTIONS);
  }

  /** The same for durable sessions, as large as the first. */
  DataSource sessionPool(Node name) {
    named(name);
    return ownPool(name, poolsOf(name.text()).get(0).getMaximumPoolSize());
  }

  private DataSource ownPool(Node name, int connections) {
    Node node = requireNonNull(definitions.get(name.text())).node();
    HikariConfig settings = settingsOf(node);
    settings.setMaximumPoolSize(connections);
    settings.setConnectionTimeout(OWN_CONNECTING_MILLIS);
    settings.setValidationTimeout(OWN_CONNECTING_MILLIS / 3);
    Pool pool = connect(new Definition(node, settings));
    poolsOf(name.text()).add(pool);
    return pool;
  }

  void failFastWhile(Node name, BooleanSupplier isAway) {
    poolsOf(name.text()).get(0).isAway = isAway;
  }

  @CanIgnoreReturnValue
  DataSource named(Node name) {
    Definition definition = definitions.get(name.text());
    if (definition == null) {
      throw name.error(
          "must be one of the names under databases, which are " + definitions.keySet());
    }
    if (!opened.containsKey(name.text())) {
      Pool pool = connect(definition);
      opened.put(name.text(), new Opened(definition, new ArrayList<>(List.of(pool))));
      definition.node().find("setupScript").ifPresent(script -> run(script, pool));
    }
    return poolsOf(name.text()).get(0);
  }

  private List<Pool> poolsOf(String name) {
    Opened database = opened.get(name);
    return database == null ? List.of() : database.pools();
  }

  /** Of a database that is open, only the password can change. */
  private void define(Map<String, Node> nodes) {
    definitions.clear();
    nodes.forEach(
        (name, node) -> {
          var definition = new Definition(node, settingsOf(node));
          Opened database = opened.get(name);
          if (database != null
              && !fixedPartOf(database.definition()).equals(fixedPartOf(definition))) {
            throw node.error("a change to a database that is in use takes a restart");
          }
          definitions.put(name, definition);
        });
  }

  private static List<Object> fixedPartOf(Definition definition) {
    HikariConfig settings = definition.settings();
    return List.of(
        settings.getJdbcUrl(),
        String.valueOf(settings.getUsername()),
        settings.getMaximumPoolSize(),
        definition.node().find("setupScript").map(Node::plain));
  }

  private static HikariConfig settingsOf(Node node) {
    node.allowOnly("url", "user", "password", "maxConnections", "setupScript");
    var settings = new HikariConfig();
    settings.setJdbcUrl(urlOf(node.get("url")));
    if (settings.getJdbcUrl().startsWith("jdbc:postgresql:")) {
      settings.addDataSourceProperty("socketTimeout", SILENCE_SECONDS);
    }
    node.find("user").ifPresent(user -> settings.setUsername(new Reference(user).textOrSecret()));
    node.find("password")
        .ifPresent(password -> settings.setPassword(new Reference(password).secret()));
    settings.setMaximumPoolSize(node.find("maxConnections").map(Node::count).orElse(8));
    // One connection stays open, which keeps an in-memory database alive.
    settings.setMinimumIdle(1);
    return settings;
  }

  private static String urlOf(Node node) {
    String url = new Reference(node).textOrSecret();
    try {
      DriverManager.getDriver(url);
    } catch (SQLException e) {
      throw node.error("must be a JDBC URL, such as jdbc:postgresql://host/name or jdbc:h2:./name");
    }
    Matcher relative = RELATIVE_H2.matcher(url);
    return relative.matches()
        ? relative.group(1)
            + node.place().source().resolve(relative.group(2)).normalize()
            + relative.group(3)
        : url;
  }

  private Pool connect(Definition definition) {
    try {
      return owner.own(new Pool(definition.settings()));
    } catch (RuntimeException e) {
      throw definition
          .node()
          .error(
              "cannot connect; check the URL, user and password"
                  + stateOf(e.getCause() == null ? e : e.getCause()));
    }
  }

  private static void run(Node script, DataSource pool) {
    String text = script.fileText();
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
      connection.setNetworkTimeout(Runnable::run, SETUP_MILLIS);
      statement.execute(text);
    } catch (SQLException e) {
      throw script.error("the script failed" + stateOf(e));
    }
  }

  /** A driver's message may quote the URL or the script. */
  private static String stateOf(Throwable failure) {
    return failure instanceof SQLException sql && sql.getSQLState() != null
        ? " (SQLSTATE " + sql.getSQLState() + ")"
        : "";
  }
}
