package dev.cloche.bindings.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.CallContext;
import dev.cloche.RefusalException;
import dev.cloche.spi.support.ThreadMaker;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Work in a database on behalf of one call, which ends when that call does. */
public final class Transaction {
  /** Drivers hold the timeout as an int of milliseconds. */
  private static final long MAX_TIMEOUT_SECONDS = Integer.MAX_VALUE / 1000;

  private static final long CANCEL_INTERVAL_NANOS = 100_000_000;

  /** A function that may fail in the database. */
  @FunctionalInterface
  public interface Work<A, R> {
    /** Does the work. */
    R apply(A argument) throws SQLException;
  }

  /** A null that says its type, for a database that cannot tell it from the statement. */
  public record TypedNull(int jdbcType, @Nullable String typeName) {}

  private final Connection connection;
  private final CallContext context;
  private volatile @Nullable Statement running;

  private Transaction(Connection connection, CallContext context) {
    this.connection = connection;
    this.context = context;
  }

  /** Commits the work, or rolls it back if it throws or its call has ended. */
  public static <R> R run(DataSource source, CallContext context, Work<Transaction, R> work)
      throws SQLException {
    // A little longer than a statement's own timeout, which a silent server never acts on.
    int silenceMillis = (int) Math.min(Integer.MAX_VALUE, 1000L * (secondsLeft(context) + 2));
    return within(
        source,
        silenceMillis,
        connection -> {
          var transaction = new Transaction(connection, context);
          context.cancellation().thenRun(transaction::startCancelling);
          R result = work.apply(transaction);
          transaction.checkNotCancelled();
          return result;
        });
  }

  /**
   * Commits the work, or rolls it back if it throws. It gives up on a database that falls silent.
   */
  public static <R> R within(DataSource source, int silenceMillis, Work<Connection, R> work)
      throws SQLException {
    try (Connection connection = source.getConnection()) {
      boolean didAutoCommit = connection.getAutoCommit();
      int earlierTimeout = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, silenceMillis);
      connection.setAutoCommit(false);
      R result;
      try {
        result = work.apply(connection);
        connection.commit();
      } catch (SQLException | RuntimeException | Error failure) {
        try {
          connection.rollback();
          restore(connection, didAutoCommit, earlierTimeout);
        } catch (SQLException further) {
          failure.addSuppressed(further);
        }
        throw failure;
      }
      restore(connection, didAutoCommit, earlierTimeout);
      return result;
    }
  }

  /** Prepares a statement with its values, and has {@code use} execute it. */
  public <R> R execute(String sql, List<?> values, Work<PreparedStatement, R> use)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.size(); i++) {
        bind(statement, i + 1, values.get(i));
      }
      int earlierTimeout = statement.getQueryTimeout();
      statement.setQueryTimeout(
          earlierTimeout == 0
              ? secondsLeft(context)
              : Math.min(earlierTimeout, secondsLeft(context)));
      running = statement;
      try {
        checkNotCancelled();
        return use.apply(statement);
      } finally {
        running = null;
        // H2 keeps the timeout on the connection, which goes back to the application's pool.
        if (!statement.isClosed()) {
          statement.setQueryTimeout(earlierTimeout);
        }
      }
    }
  }

  /** Executes a statement that has no rows, and returns how many it changed. */
  public int update(String sql, List<?> values) throws SQLException {
    return execute(sql, values, PreparedStatement::executeUpdate);
  }

  private static void restore(Connection connection, boolean autoCommit, int networkTimeout)
      throws SQLException {
    connection.setAutoCommit(autoCommit);
    connection.setNetworkTimeout(Runnable::run, networkTimeout);
  }

  private static void bind(PreparedStatement statement, int place, @Nullable Object value)
      throws SQLException {
    if (value instanceof TypedNull missing) {
      statement.setNull(place, missing.jdbcType(), missing.typeName());
    } else {
      statement.setObject(place, checked(value));
    }
  }

  /** A driver would turn a lone surrogate into {@code ?}, and so one name into another. */
  private static @Nullable Object checked(@Nullable Object value) {
    if (value instanceof String text
        && (text.indexOf('\0') >= 0 || !UTF_8.newEncoder().canEncode(text))) {
      throw new RefusalException(
          "Text for a database may not hold NUL or half of a surrogate pair.");
    }
    return value;
  }

  /** Rounded up, so that the call's own timeout comes first and is what its caller sees. */
  private static int secondsLeft(CallContext context) {
    long seconds = Duration.between(Instant.now(), context.deadline()).toSeconds() + 2;
    return (int) Math.max(1, Math.min(seconds, MAX_TIMEOUT_SECONDS));
  }

  private void checkNotCancelled() {
    if (context.isCancelled()) {
      throw new CancellationException();
    }
  }

  /** Cancelling may use the network, which the thread that ends a call must not wait for. */
  private void startCancelling() {
    if (running != null) {
      ThreadMaker.DAEMONS.make("cloche-sql-cancel", 0, this::cancel).start();
    }
  }

  /**
   * A driver ignores a cancellation that comes just before the statement starts, hence the loop.
   */
  private void cancel() {
    try {
      for (Statement statement = running; statement != null; statement = running) {
        statement.cancel();
        LockSupport.parkNanos(CANCEL_INTERVAL_NANOS);
      }
    } catch (SQLException e) {
      System.getLogger("dev.cloche").log(Level.DEBUG, "A statement was left to its timeout", e);
    }
  }
}
