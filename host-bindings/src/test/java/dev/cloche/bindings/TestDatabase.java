package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.postgresql.ds.PGSimpleDataSource;

/** An empty database, or schema, that lasts for one test. */
record TestDatabase(DataSource source, String cleanUp) implements AutoCloseable {
  enum Kind {
    H2,
    POSTGRESQL
  }

  static TestDatabase of(Kind kind) throws SQLException {
    String name = "test_" + UUID.randomUUID().toString().replace("-", "");
    if (kind == Kind.H2) {
      var source = new JdbcDataSource();
      source.setURL("jdbc:h2:mem:" + name + ";DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=30000");
      return new TestDatabase(source, "shutdown");
    }
    var source = new PGSimpleDataSource();
    source.setURL(postgresUrl());
    source.setCurrentSchema(name);
    var database = new TestDatabase(source, "drop schema " + name + " cascade");
    database.execute("create schema " + name);
    return database;
  }

  void execute(String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  long count(String sql) throws SQLException {
    try (Connection connection = source.getConnection();
        Statement statement = connection.createStatement();
        var row = statement.executeQuery(sql)) {
      row.next();
      return row.getLong(1);
    }
  }

  @Override
  public void close() throws SQLException {
    execute(cleanUp);
  }

  private static String postgresUrl() {
    String url = System.getenv().getOrDefault("CLOCHE_TEST_POSTGRES", "");
    String advice =
        "Set CLOCHE_TEST_POSTGRES to a JDBC URL to test on PostgreSQL, as .ci/run does.";
    if ("true".equals(System.getenv("CI"))) {
      assertThat(url).as(advice).isNotEmpty();
    }
    assumeTrue(!url.isEmpty(), advice);
    return url;
  }
}
