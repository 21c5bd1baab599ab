package dev.cloche.bindings.internal.audit;

import dev.cloche.bindings.internal.Tables;
import dev.cloche.bindings.internal.Transaction;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** The audit records in a database. Writing a row twice is the same as writing it once. */
public final class AuditTable {
  private static final Tables TABLES =
      new Tables("audit", "cloche_audit", List.of("records", "spooling"));
  private static final int MAX_PAGE_CHARS = 8 << 20;
  private static final int SILENCE_MILLIS = 10_000;

  private static final String INSERT =
      """
      insert into cloche_audit (id, tenant, user_name, time_millis, record)
      select cast(? as varchar), cast(? as bytea), cast(? as bytea), cast(? as bigint), cast(? as varchar)
      where not exists (select 1 from cloche_audit where id = ?)""";

  /** Some records, and the place of the last if there may be more. */
  public record Selection(List<String> records, OptionalLong next) {}

  private final DataSource database;

  /** Makes or upgrades the tables. */
  public AuditTable(DataSource database) {
    TABLES.prepare(database);
    this.database = database;
  }

  /** What tells this database from any other, so that spooled records reach only their own. */
  public String identity() throws SQLException {
    try {
      inTransaction(AuditTable::addIdentity);
    } catch (SQLException e) {
      // Another writer may have added it first.
      if (!String.valueOf(e.getSQLState()).startsWith("23")) {
        throw e;
      }
    }
    return inTransaction(
        connection -> {
          try (Statement statement = connection.createStatement();
              ResultSet row = statement.executeQuery("select token from cloche_audit_identity")) {
            row.next();
            return UUID.fromString(row.getString(1)).toString();
          }
        });
  }

  /** Returns the latest of an owner's rows that meet a condition on one value. */
  public Selection select(
      String tenant, @Nullable String user, String condition, Object value, int limit)
      throws SQLException {
    String sql =
        "select place, record from cloche_audit where tenant = ? and "
            + (user == null ? "" : "user_name = ? and ")
            + condition
            + " limit "
            + limit;
    return inTransaction(
        connection -> {
          try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setBytes(1, Row.bytesOf(tenant));
            if (user != null) {
              statement.setBytes(2, Row.bytesOf(user));
            }
            statement.setObject(user == null ? 2 : 3, value);
            statement.setFetchSize(10);
            try (ResultSet rows = statement.executeQuery()) {
              return selectionOf(rows, limit);
            }
          }
        });
  }

  /** Adds rows. One that has ended replaces the unfinished one of its id, whichever comes first. */
  void write(List<Row> rows) throws SQLException {
    inTransaction(
        connection -> {
          try (PreparedStatement insert = connection.prepareStatement(INSERT);
              PreparedStatement update =
                  connection.prepareStatement("update cloche_audit set record = ? where id = ?")) {
            for (Row row : rows) {
              insert.setString(1, row.id());
              insert.setBytes(2, Row.bytesOf(row.tenant()));
              insert.setBytes(3, row.user() == null ? null : Row.bytesOf(row.user()));
              insert.setLong(4, row.timeMillis());
              insert.setString(5, row.json());
              insert.setString(6, row.id());
              insert.addBatch();
            }
            int[] inserted = insert.executeBatch();
            for (int i = 0; i < rows.size(); i++) {
              if (inserted[i] != 1 && !rows.get(i).isUnfinished()) {
                update.setString(1, rows.get(i).json());
                update.setString(2, rows.get(i).id());
                update.addBatch();
              }
            }
            return update.executeBatch();
          }
        });
  }

  /**
   * Deletes some rows that are too old. They are nearly in order, so only the first are looked at.
   */
  int prune(Duration retention) throws SQLException {
    String sql =
        "delete from cloche_audit where time_millis < ? and place in (select place from cloche_audit order by place limit 1000)";
    return inTransaction(
        connection -> {
          try (PreparedStatement delete = connection.prepareStatement(sql)) {
            delete.setLong(1, System.currentTimeMillis() - retention.toMillis());
            return delete.executeUpdate();
          }
        });
  }

  private static int addIdentity(Connection connection) throws SQLException {
    try (PreparedStatement insert =
        connection.prepareStatement(
            "insert into cloche_audit_identity (place, token) select 1, cast(? as varchar) where not exists (select 1 from cloche_audit_identity)")) {
      insert.setString(1, UUID.randomUUID().toString());
      return insert.executeUpdate();
    }
  }

  private <T> T inTransaction(Transaction.Work<Connection, T> work) throws SQLException {
    return Transaction.within(database, SILENCE_MILLIS, work);
  }

  private static Selection selectionOf(ResultSet rows, int limit) throws SQLException {
    List<String> records = new ArrayList<>();
    for (long chars = 0; rows.next(); ) {
      String record = rows.getString(2);
      records.add(record);
      chars += record.length();
      if (records.size() == limit || chars > MAX_PAGE_CHARS) {
        return new Selection(records, OptionalLong.of(rows.getLong(1)));
      }
    }
    return new Selection(records, OptionalLong.empty());
  }
}
