package dev.cloche.bindings.internal;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;

/**
 * One store's tables, and their version.
 *
 * @param creation statements that do nothing if they have been run before
 */
public record Tables(String store, String versionTable, List<String> creation) {
  private static final int VERSION = 1;
  private static final int ATTEMPTS = 5;
  private static final long PAUSE_NANOS = 50_000_000;

  /** Makes them if they are missing, and refuses those of a later release. */
  public void prepare(DataSource dataSource) {
    try (Connection connection = dataSource.getConnection()) {
      boolean didAutoCommit = connection.getAutoCommit();
      connection.setAutoCommit(true);
      try (Statement statement = connection.createStatement()) {
        int version = versionAfterCreating(statement);
        if (version != VERSION) {
          throw new IllegalStateException(
              "the "
                  + store
                  + " tables have schema version "
                  + version
                  + ", but this release reads version "
                  + VERSION);
        }
      } finally {
        connection.setAutoCommit(didAutoCommit);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(
          "the " + store + " tables cannot be read or made (SQLSTATE " + e.getSQLState() + ")", e);
    }
  }

  /** Of two processes that create the tables at once, one fails, and has to look again. */
  private int versionAfterCreating(Statement statement) throws SQLException {
    for (int attempt = 1; ; attempt++) {
      OptionalInt version = versionOf(statement);
      if (version.isPresent()) {
        return version.getAsInt();
      }
      try {
        for (String step : creation) {
          statement.execute(step);
        }
        // The version is written last, so that whoever reads it finds the other tables too.
        statement.execute(
            "create table if not exists " + versionTable + " (version integer primary key)");
        statement.execute("insert into " + versionTable + " (version) values (" + VERSION + ")");
        return VERSION;
      } catch (SQLException e) {
        if (attempt == ATTEMPTS) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private OptionalInt versionOf(Statement statement) throws SQLException {
    try (ResultSet row =
        statement.executeQuery("select version from " + versionTable + " order by version desc")) {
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
