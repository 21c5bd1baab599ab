package dev.cloche.bindings.internal.sql;

import dev.cloche.CallContext;
import dev.cloche.RefusalException;
import dev.cloche.bindings.internal.Transaction;
import java.lang.System.Logger.Level;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Runs one statement for a guest. */
public record SqlFunction(
    String name, NamedSql sql, DataSource dataSource, int maxRows, long maxBytes) {
  /** Without a fetch size, PostgreSQL's driver reads every row before any can be measured. */
  private static final int ROWS_PER_FETCH = 64;

  /** Returns the rows, or the number that changed. */
  public Object call(Map<String, @Nullable Object> arguments, CallContext context) {
    List<@Nullable Object> values = sql.values(arguments, context);
    // An answer that cannot reach the guest must be refused before its changes are committed.
    long byteCap = Math.min(maxBytes, context.limits().valueBytes());
    try {
      return Transaction.run(
          dataSource,
          context,
          transaction ->
              transaction.execute(sql.text(), values, statement -> answer(statement, byteCap)));
    } catch (SQLException e) {
      throw explain(e, context);
    }
  }

  private Object answer(PreparedStatement statement, long byteCap) throws SQLException {
    int rowsToRead = (int) Math.min(maxRows + 1L, Integer.MAX_VALUE);
    statement.setMaxRows(rowsToRead);
    statement.setFetchSize(Math.min(ROWS_PER_FETCH, rowsToRead));
    if (!statement.execute()) {
      return statement.getUpdateCount();
    }
    boolean storesUpperCase = statement.getConnection().getMetaData().storesUpperCaseIdentifiers();
    try (ResultSet rows = statement.getResultSet()) {
      return new RowReader(name, maxRows, byteCap, statement.getConnection())
          .read(rows, storesUpperCase);
    }
  }

  /** The standard class of an error can help a model. Its text may quote another tenant's row. */
  private RuntimeException explain(SQLException failure, CallContext context) {
    String state = String.valueOf(failure.getSQLState());
    String problem;
    if (state.startsWith("22")) {
      problem = " met a value of the wrong form, or out of range. Check its arguments.";
    } else if (state.startsWith("23")) {
      problem = " would break a constraint, such as a unique key, so nothing changed.";
    } else if (state.startsWith("40")) {
      problem = " clashed with another change, so nothing changed. Try again.";
    } else {
      return new IllegalStateException("the statement " + name + " failed", failure);
    }
    System.getLogger("dev.cloche")
        .log(Level.DEBUG, "The statement " + name + " failed in call " + context.id(), failure);
    return new RefusalException(name + problem);
  }
}
