package dev.cloche.server.internal.config;

import com.zaxxer.hikari.HikariDataSource;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;

/**
 * A server's own H2 file, whose commits survive the process.
 *
 * <p>H2 writes half a second after a commit. Its setting against that also stops it from compacting
 * the file, so a checkpoint follows each commit instead.
 */
final class EmbeddedDatabase extends HikariDataSource {
  private static final String IN_USE = "90020";

  private EmbeddedDatabase() {}

  static DataSource open(Path folder, Closeables owner) {
    String path = folder.toAbsolutePath().resolve("cloche").toString();
    if (path.contains(";")) {
      throw new ConfigException(folder + ": the data folder's path may not have a semicolon");
    }
    EmbeddedDatabase database = owner.own(new EmbeddedDatabase());
    // With retry, interrupting a handler does not close the file. The drain closes it, not H2's
    // hook.
    database.setJdbcUrl("jdbc:h2:retry:" + path + ";DB_CLOSE_ON_EXIT=FALSE");
    try {
      if (Files.notExists(folder)
          && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      }
      database.getConnection().close();
      return database;
    } catch (IOException | SQLException | RuntimeException e) {
      boolean isInUse = e instanceof SQLException failure && IN_USE.equals(failure.getSQLState());
      throw new ConfigException(
          folder
              + (isInUse
                  ? ": another server uses this data folder"
                  : ": the database in this folder cannot be opened")
              + "; name another with --data");
    }
  }

  @Override
  public Connection getConnection() throws SQLException {
    Connection connection = super.getConnection();
    return (Connection)
        Proxy.newProxyInstance(
            Connection.class.getClassLoader(),
            new Class<?>[] {Connection.class},
            (proxy, method, arguments) -> {
              try {
                Object result = method.invoke(connection, arguments);
                if (method.getName().equals("commit")) {
                  try (Statement statement = connection.createStatement()) {
                    statement.execute("checkpoint");
                  }
                }
                return result;
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
  }
}
