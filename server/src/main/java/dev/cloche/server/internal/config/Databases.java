package dev.cloche.server.internal.config;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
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

  private record Definition(Node node, HikariConfig settings) {}

  private final Map<String, Definition> definitions = new HashMap<>();
  private final Map<String, DataSource> pools = new HashMap<>();
  private final Config owner;

  Databases(Map<String, Node> nodes, Config owner) {
    this.owner = owner;
    POSTGRESQL_LOG.setLevel(Level.OFF);
    nodes.forEach((name, node) -> definitions.put(name, new Definition(node, settingsOf(node))));
  }

  DataSource named(Node name) {
    Definition definition = definitions.get(name.text());
    if (definition == null) {
      throw name.error(
          "must be one of the names under databases, which are " + definitions.keySet());
    }
    return pools.computeIfAbsent(name.text(), unused -> open(definition));
  }

  private static HikariConfig settingsOf(Node node) {
    node.allowOnly("url", "user", "password", "maxConnections", "setupScript");
    var settings = new HikariConfig();
    settings.setJdbcUrl(urlOf(node.get("url")));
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

  private DataSource open(Definition definition) {
    DataSource pool;
    try {
      pool = owner.own(new HikariDataSource(definition.settings()));
    } catch (RuntimeException e) {
      throw definition
          .node()
          .error(
              "cannot connect; check the URL, user and password"
                  + stateOf(e.getCause() == null ? e : e.getCause()));
    }
    definition.node().find("setupScript").ifPresent(script -> run(script, pool));
    return pool;
  }

  private static void run(Node script, DataSource pool) {
    String text = script.fileText();
    try (Connection connection = pool.getConnection();
        Statement statement = connection.createStatement()) {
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
