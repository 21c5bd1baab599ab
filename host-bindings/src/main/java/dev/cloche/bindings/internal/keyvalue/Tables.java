package dev.cloche.bindings.internal.keyvalue;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/** The tables of a {@link JdbcStore}, and their version. */
final class Tables {
  private static final int VERSION = 1;
  private static final int ATTEMPTS = 5;
  private static final long PAUSE_NANOS = 50_000_000;

  /** The version is written last, so that whoever reads it finds the other tables too. */
  private static final List<String> CREATION =
      List.of(
          """
          create table if not exists cloche_kv_owners (
            tenant varchar not null, user_name varchar not null, writes bigint not null,
            primary key (tenant, user_name))""",
          """
          create table if not exists cloche_kv_entries (
            tenant varchar not null, user_name varchar not null, entry_key bytea not null,
            entry_value varchar not null, entry_bytes bigint not null,
            primary key (tenant, user_name, entry_key))""",
          "create table if not exists cloche_kv_schema (version integer primary key)",
          "insert into cloche_kv_schema (version) values (" + VERSION + ")");

  private Tables() {}

  static void prepare(DataSource dataSource) {
    try (Connection connection = dataSource.getConnection()) {
      boolean didAutoCommit = connection.getAutoCommit();
      connection.setAutoCommit(true);
      try (Statement statement = connection.createStatement()) {
        int version = versionAfterCreating(statement);
        if (version != VERSION) {
          throw new IllegalStateException(
              "the key-value tables have schema version "
                  + version
                  + ", but this release reads version "
                  + VERSION);
        }
      } finally {
        connection.setAutoCommit(didAutoCommit);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(
          "the key-value tables cannot be read or made (SQLSTATE " + e.getSQLState() + ")", e);
    }
  }

  /** Of two processes that create the tables at once, one fails, and has to look again. */
  private static int versionAfterCreating(Statement statement) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      OptionalInt version = versionOf(statement);
      if (version.isPresent()) {
        return version.getAsInt();
      }
      try {
        for (String step : CREATION) {
          statement.execute(step);
        }
        return VERSION;
      } catch (SQLException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private static OptionalInt versionOf(Statement statement) throws SQLException {
    try (ResultSet row =
        statement.executeQuery("select version from cloche_kv_schema order by version desc")) {
      return row.next() ? OptionalInt.of(row.getInt(1)) : OptionalInt.empty();
    } catch (SQLException e) {
      // This class of states covers a missing table.
      if (String.valueOf(e.getSQLState()).startsWith("42")) {
        return OptionalInt.empty();
      }
      throw e;
    }
  }
}
