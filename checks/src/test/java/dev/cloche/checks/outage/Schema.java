package dev.cloche.checks.outage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** A schema of its own in the database that {@code CLOCHE_TEST_POSTGRES} names. */
final class Schema implements AutoCloseable {
  private final String name = "durable_" + System.nanoTime();
  final String url = System.getenv("CLOCHE_TEST_POSTGRES") + "&currentSchema=" + name;
  final Connection connection = DriverManager.getConnection(url);

  Schema() throws SQLException {
    execute("create schema " + name);
  }

  /** Writes the configuration of a server whose one tenant is "t". */
  static Path configIn(Path folder, String url) throws IOException {
    return Files.writeString(
        folder.resolve("cloche.yaml"),
        """
        databases: {main: {url: "%s", maxConnections: 12}}
        server: {database: main, warmUp: 1ms}
        tenants: {t: {keys: ["sha256:%s"]}}
        """
            .formatted(url, Digests.sha256("t".getBytes(UTF_8))));
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  long number(String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(sql)) {
      row.next();
      return row.getLong(1);
    }
  }

  @Override
  public void close() throws SQLException {
    try (connection) {
      execute("drop schema " + name + " cascade");
    }
  }
}
