package dev.cloche.bindings.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.support.Resources;
import java.io.Reader;
import java.io.StringReader;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.migration.Change;
import org.apache.ibatis.migration.MigrationException;
import org.apache.ibatis.migration.MigrationLoader;
import org.apache.ibatis.migration.operations.UpOperation;
import org.apache.ibatis.migration.options.DatabaseOperationOption;
import org.jspecify.annotations.Nullable;

/**
 * One store's tables, which MyBatis Migrations brings up to date. Several processes may run a
 * migration at once, so each of its statements does nothing if it has been run before.
 *
 * @param prefix what the names of its tables start with
 * @param migrations the scripts in the folder of that name, in order
 */
public record Tables(String store, String prefix, List<String> migrations) {
  /** It rises only with a change that earlier releases cannot work beside. */
  private static final int VERSION = 1;

  private static final int ATTEMPTS = 5;
  private static final long PAUSE_NANOS = 50_000_000;
  private static final int MIGRATION_MILLIS = 3_600_000;

  /** Makes or upgrades them, and refuses those of a later release. */
  public void prepare(DataSource dataSource) {
    // Of two processes that migrate at once, one may fail, and has to look again.
    for (int attempt = 1; ; attempt++) {
      try (Connection connection = dataSource.getConnection()) {
        migrate(connection);
        return;
      } catch (SQLException e) {
        if (attempt == ATTEMPTS || String.valueOf(e.getSQLState()).startsWith("08")) {
          throw new IllegalStateException(
              "the " + store + " tables cannot be read or made (SQLSTATE " + e.getSQLState() + ")",
              e);
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private void migrate(Connection connection) throws SQLException {
    boolean didAutoCommit = connection.getAutoCommit();
    int earlierTimeout = connection.getNetworkTimeout();
    connection.setAutoCommit(true);
    connection.setNetworkTimeout(Runnable::run, MIGRATION_MILLIS);
    try {
      checkVersion(connection);
      var options = new DatabaseOperationOption();
      options.setChangelogTable(prefix + "_migrations");
      options.setAutoCommit(true);
      options.setThrowWarning(false);
      new UpOperation().operate(() -> unclosable(connection), new Scripts(this), options, null);
    } catch (MigrationException e) {
      throw Stream.iterate(e, Objects::nonNull, Throwable::getCause)
          .filter(SQLException.class::isInstance)
          .map(SQLException.class::cast)
          .findFirst()
          .orElseGet(() -> new SQLException(e));
    } finally {
      connection.setNetworkTimeout(Runnable::run, earlierTimeout);
      connection.setAutoCommit(didAutoCommit);
    }
  }

  private void checkVersion(Connection connection) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery("select max(version) from " + prefix + "_schema")) {
      if (row.next() && row.getInt(1) > VERSION) {
        throw new IllegalStateException(
            "the %s tables have schema version %s, but this release reads version %s"
                .formatted(store, row.getInt(1), VERSION));
      }
    } catch (SQLException e) {
      // This class of states covers a missing table.
      if (!String.valueOf(e.getSQLState()).startsWith("42")) {
        throw e;
      }
    }
  }

  /** The tool closes what it is given, and the pool must get it back with its own settings. */
  private static Connection unclosable(Connection connection) {
    return (Connection)
        Proxy.newProxyInstance(
            Connection.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              try {
                return method.getName().equals("close")
                    ? null
                    : method.invoke(connection, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }

  private record Scripts(Tables tables) implements MigrationLoader {
    @Override
    public List<Change> getMigrations() {
      List<Change> changes = new ArrayList<>();
      for (String name : tables.migrations) {
        var change = new Change(BigDecimal.valueOf(changes.size() + 1L), null, name);
        change.setFilename(tables.prefix + "/" + name + ".sql");
        changes.add(change);
      }
      return changes;
    }

    @Override
    public Reader getScriptReader(Change change, boolean undo) {
      return new StringReader(
          new String(Resources.bytes(Tables.class, change.getFilename()), UTF_8));
    }

    @Override
    public @Nullable Reader getBootstrapReader() {
      return null;
    }

    @Override
    public @Nullable Reader getOnAbortReader() {
      return null;
    }
  }
}
