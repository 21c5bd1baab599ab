package dev.cloche.bindings.internal.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.CallContext;
import dev.cloche.bindings.internal.JsonText;
import dev.cloche.bindings.internal.Tables;
import dev.cloche.bindings.internal.Transaction;
import dev.cloche.bindings.internal.Transaction.Work;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.sql.DataSource;

/**
 * Entries in a database.
 *
 * <p>A writer first updates its owner's row, which makes that owner's other writers wait, in any
 * process. It then sums the entries, as a running total would go wrong when an operator deletes
 * some.
 */
public final class JdbcStore extends Store {
  private static final Tables TABLES = new Tables("key-value", "cloche_kv", List.of("entries"));

  private static final String OF_OWNER = " where tenant = ? and user_name = ?";
  private static final String AT_KEY = OF_OWNER + " and entry_key = ?";
  private static final String UNIQUE_VIOLATION = "23505";

  private final DataSource dataSource;

  /** Makes the tables if they are missing. */
  public JdbcStore(DataSource dataSource) {
    TABLES.prepare(dataSource);
    this.dataSource = dataSource;
  }

  @Override
  Optional<JsonText> get(CallContext context, Key key) {
    String sql = "select entry_value from cloche_kv_entries" + AT_KEY;
    return query(context, sql, ownerAnd(context, key), row -> new JsonText(row.getString(1)))
        .stream()
        .findFirst();
  }

  @Override
  void set(CallContext context, Key key, JsonText value, Quota quota) {
    if (!transact(context, transaction -> write(transaction, context, key, value, quota))) {
      addOwner(context);
      set(context, key, value, quota);
    }
  }

  @Override
  boolean delete(CallContext context, Key key) {
    return transact(
        context,
        transaction ->
            transaction.update("delete from cloche_kv_entries" + AT_KEY, ownerAnd(context, key))
                > 0);
  }

  @Override
  List<String> keys(CallContext context, Key from, Key until) {
    String sql =
        "select entry_key from cloche_kv_entries"
            + OF_OWNER
            + " and entry_key >= ? and entry_key < ? order by entry_key";
    return query(
        context, sql, ownerAnd(context, from, until), row -> new String(row.getBytes(1), UTF_8));
  }

  /** Returns false if the owner has no row to lock yet. */
  private static boolean write(
      Transaction transaction, CallContext context, Key key, JsonText value, Quota quota)
      throws SQLException {
    if (transaction.update(
            "update cloche_kv_owners set writes = writes + 1" + OF_OWNER, ownerAnd(context))
        == 0) {
      return false;
    }
    long bytes = sizeOf(key, value);
    List<Long> sizes =
        rows(
            transaction,
            "select entry_bytes from cloche_kv_entries" + AT_KEY,
            ownerAnd(context, key),
            row -> row.getLong(1));
    Held held =
        rows(
                transaction,
                "select count(*), coalesce(sum(entry_bytes), 0) from cloche_kv_entries" + OF_OWNER,
                ownerAnd(context),
                row -> new Held(row.getLong(1), row.getLong(2)))
            .get(0);
    quota.check(held.keys(), held.bytes(), sizes.isEmpty() ? 0 : sizes.get(0), bytes);
    transaction.update("delete from cloche_kv_entries" + AT_KEY, ownerAnd(context, key));
    transaction.update(
        "insert into cloche_kv_entries (tenant, user_name, entry_key, entry_value, entry_bytes) values (?, ?, ?, ?, ?)",
        ownerAnd(context, key, value.text(), bytes));
    return true;
  }

  private void addOwner(CallContext context) {
    String sql = "insert into cloche_kv_owners (tenant, user_name, writes) values (?, ?, 0)";
    try {
      Transaction.run(
          dataSource, context, transaction -> transaction.update(sql, ownerAnd(context)));
    } catch (SQLException e) {
      // Another writer may have added the row first.
      if (!UNIQUE_VIOLATION.equals(e.getSQLState())) {
        throw failure(e);
      }
    }
  }

  private <T> List<T> query(
      CallContext context, String sql, List<Object> values, Work<ResultSet, T> reader) {
    return transact(context, transaction -> rows(transaction, sql, values, reader));
  }

  private <T> T transact(CallContext context, Work<Transaction, T> work) {
    try {
      return Transaction.run(dataSource, context, work);
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private static <T> List<T> rows(
      Transaction transaction, String sql, List<Object> values, Work<ResultSet, T> reader)
      throws SQLException {
    return transaction.execute(
        sql,
        values,
        statement -> {
          List<T> rows = new ArrayList<>();
          try (ResultSet cursor = statement.executeQuery()) {
            while (cursor.next()) {
              rows.add(reader.apply(cursor));
            }
          }
          return rows;
        });
  }

  private static List<Object> ownerAnd(CallContext context, Object... more) {
    Owner owner = Owner.of(context);
    return Stream.<Object>concat(
            Stream.of(owner.tenant(), owner.user()),
            Arrays.stream(more).map(value -> value instanceof Key key ? key.bytes : value))
        .toList();
  }

  private static IllegalStateException failure(SQLException cause) {
    return new IllegalStateException("the key-value store's database failed", cause);
  }

  private record Held(long keys, long bytes) {}
}
