package dev.cloche.bindings.internal.sessions;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.bindings.internal.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Runs statements on one connection. */
record Statements(Connection connection) {
  @CanIgnoreReturnValue
  int update(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, List.of(values));
      return statement.executeUpdate();
    }
  }

  @CanIgnoreReturnValue
  <T> List<T> rows(String sql, Transaction.Work<ResultSet, T> reader, Object... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, List.of(values));
      List<T> rows = new ArrayList<>();
      try (ResultSet cursor = statement.executeQuery()) {
        while (cursor.next()) {
          rows.add(reader.apply(cursor));
        }
      }
      return rows;
    }
  }

  /** Runs a statement for each list of values, so many at a time. */
  void batch(String sql, List<List<Object>> rows, int size) throws SQLException {
    for (int from = 0; from < rows.size(); from += size) {
      try (PreparedStatement statement = connection.prepareStatement(sql)) {
        for (List<Object> values : rows.subList(from, Math.min(rows.size(), from + size))) {
          bind(statement, values);
          statement.addBatch();
        }
        statement.executeBatch();
      }
    }
  }

  private static void bind(PreparedStatement statement, List<Object> values) throws SQLException {
    for (int i = 0; i < values.size(); i++) {
      statement.setObject(i + 1, values.get(i));
    }
  }
}
