package dev.cloche.server.internal.config;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.cloche.RefusalException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.function.BooleanSupplier;

/**
 * A pool that refuses at once while its database is known to be away, so that no call waits for it.
 */
final class Pool extends HikariDataSource {
  volatile BooleanSupplier isAway = () -> false;

  Pool(HikariConfig settings) {
    super(settings);
  }

  @Override
  public Connection getConnection() throws SQLException {
    if (isAway.getAsBoolean()) {
      throw new RefusalException("The database is away just now. Try again.");
    }
    return super.getConnection();
  }
}
