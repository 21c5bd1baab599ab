package dev.cloche.bindings.internal.sessions;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.UnavailableException;
import dev.cloche.bindings.http.internal.Caps;
import dev.cloche.bindings.internal.Tables;
import dev.cloche.bindings.internal.Transaction;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.apache.ibatis.migration.Change;

/**
 * Entries in a database. A row of {@code cloche_sessions_held} counts what each tenant has, and
 * changes in the same transactions, so quotas hold across processes.
 *
 * <p>A call moves its entry's expiry, and an index on that would make each call rewrite the index.
 * So {@code check_at} is indexed instead, and moves only when a sweep finds the entry still alive.
 */
public final class JdbcSessions implements Store {
  private static final Tables TABLES = new Tables("session", "cloche_sessions", List.of("entries"));
  private static final int SILENCE_MILLIS = 15_000;
  private static final int SWEEP_ROWS = 200;
  private static final int CHUNKS_A_BATCH = 64;
  private static final String UNIQUE_VIOLATION = "23505";
  private static final String EXPIRES =
      "least(created + max_life, greatest(used + idle, leased_until))";
  private static final String HEAD =
      "id, kind, tenant, user_name, language, metadata, created, used, idle, max_life, leased_until, version, image, units";

  /** A server that is paused or cut off must not keep its rows locked for longer than a lease. */
  private static final String GIVE_UP =
      "select set_config('idle_in_transaction_session_timeout', '8s', true), set_config('lock_timeout', '12s', true)";

  private static final String WRITE =
      "update cloche_sessions set manifest = ?, image = ?, units = ?, used = ?, leased_until = ?, version = version + 1 where id = ? and version = ?";

  /** Rolls a transaction back. */
  private static final class Declined extends RuntimeException {
    final Verdict verdict;

    Declined(Verdict verdict) {
      super(null, null, false, false);
      this.verdict = verdict;
    }
  }

  private final DataSource source;
  private final boolean isPostgres;

  /** Makes the tables if they are missing. */
  public JdbcSessions(DataSource source) {
    TABLES.prepare(source);
    this.source = source;
    isPostgres =
        alone(sql -> sql.connection().getMetaData().getDatabaseProductName().equals("PostgreSQL"));
  }

  @Override
  public Verdict add(Entry entry, Map<String, byte[]> chunks, Caps caps) {
    if (alone(
            sql ->
                sql.rows(
                    "select 1 from cloche_sessions_held where tenant = ? and kind = ?",
                    row -> true,
                    entry.tenant(),
                    entry.kind().name()))
        .isEmpty()) {
      decide(
          sql ->
              sql.update(
                  "insert into cloche_sessions_held (tenant, kind, entries, units) values (?, ?, 0, 0)",
                  entry.tenant(),
                  entry.kind().name()));
    }
    Entry.Times times = entry.times();
    return decide(
        sql -> {
          sql.update(
              "insert into cloche_sessions ("
                  + HEAD
                  + ", check_at, manifest) values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, 0, ?, ?, ?, ?)",
              entry.id(),
              entry.kind().name(),
              entry.tenant(),
              entry.user(),
              entry.language(),
              entry.metadata(),
              times.created(),
              times.used(),
              times.idle(),
              times.max(),
              entry.state().image(),
              entry.state().units(),
              entry.expires(),
              entry.state().manifest());
          addChunks(sql, entry.id(), chunks);
          return count(sql, entry, 1, entry.state().units(), caps);
        });
  }

  @Override
  public Optional<Entry> find(String id) {
    String query =
        "select "
            + HEAD
            + ", substring(manifest from 1 for "
            + (MAX_MANIFEST_BYTES + 1)
            + ") from cloche_sessions where id = ?";
    return alone(sql -> sql.rows(query, row -> entryOf(row, row.getBytes(15)), id)).stream()
        .findAny();
  }

  @Override
  public Map<String, byte[]> chunks(String id, List<String> names) {
    String query =
        "select name, substring(contents from 1 for %s) from cloche_sessions_chunks where id = ? and name in (%s)"
            .formatted(
                MAX_CHUNK_BYTES + 1, String.join(", ", Collections.nCopies(names.size(), "?")));
    return alone(
            sql ->
                sql.rows(
                    query,
                    row -> Map.entry(row.getString(1), row.getBytes(2)),
                    Stream.concat(Stream.of(id), names.stream()).toArray()))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public boolean lease(String id, long version, long until) {
    return updatesOne(
        "update cloche_sessions set leased_until = ?, version = version + 1 where id = ? and version = ?",
        until,
        id,
        version);
  }

  @Override
  public Verdict write(Entry entry, long leasedUntil, long used, Change change, Caps caps) {
    Entry.State state = change.state();
    Object[] values = {
      state.manifest(), state.image(), state.units(), used, leasedUntil, entry.id(), entry.version()
    };
    if (change.added().isEmpty()
        && change.removed().isEmpty()
        && state.units() == entry.state().units()) {
      return updatesOne(WRITE, values) ? Verdict.DONE : Verdict.STALE;
    }
    return decide(
        sql -> {
          if (sql.update(WRITE, values) == 0) {
            throw new Declined(Verdict.STALE);
          }
          sql.batch(
              "delete from cloche_sessions_chunks where id = ? and name = ?",
              change.removed().stream().map(name -> List.<Object>of(entry.id(), name)).toList(),
              CHUNKS_A_BATCH);
          addChunks(sql, entry.id(), change.added());
          return state.units() == entry.state().units()
              ? 0
              : count(sql, entry, 0, state.units() - entry.state().units(), caps);
        });
  }

  @Override
  public boolean touch(String id, long used) {
    return updatesOne("update cloche_sessions set used = greatest(used, ?) where id = ?", used, id);
  }

  @Override
  public boolean extend(String id, Entry.Times times) {
    return updatesOne(
        "update cloche_sessions set used = ?, idle = ?, max_life = ?, check_at = 0 where id = ?",
        times.used(),
        times.idle(),
        times.max(),
        id);
  }

  @Override
  public void remove(String id, long unusedSince) {
    removeIf(id, "used <= ?", unusedSince);
  }

  @Override
  public List<Entry> list(
      Entry.Kind kind, String tenant, String user, String after, int limit, long now) {
    String query =
        "select "
            + HEAD
            + " from cloche_sessions where tenant = ? and user_name = ? and kind = ? and id > ? and "
            + EXPIRES
            + " > ? order by tenant, user_name, kind, id limit ?";
    return alone(
        sql ->
            sql.rows(
                query,
                row -> entryOf(row, new byte[0]),
                tenant,
                user,
                kind.name(),
                after,
                now,
                limit));
  }

  @Override
  public boolean isNeeded(String image) {
    return !alone(
            sql ->
                sql.rows(
                    "select 1 from cloche_sessions where image = ? limit 1", row -> true, image))
        .isEmpty();
  }

  @Override
  public boolean sweep(long now) {
    List<Map.Entry<String, Long>> due =
        alone(
            sql ->
                sql.rows(
                    "select id, "
                        + EXPIRES
                        + " from cloche_sessions where check_at <= ? order by check_at limit ?",
                    row -> Map.entry(row.getString(1), row.getLong(2)),
                    now,
                    SWEEP_ROWS));
    for (var entry : due) {
      if (entry.getValue() <= now) {
        removeIf(entry.getKey(), EXPIRES + " <= ?", now);
      } else {
        updatesOne(
            "update cloche_sessions set check_at = " + EXPIRES + " where id = ?", entry.getKey());
      }
    }
    return due.size() == SWEEP_ROWS;
  }

  @Override
  public void close() {}

  private void removeIf(String id, String condition, long time) {
    decide(
        sql -> {
          for (Entry entry :
              sql.rows(
                  "select "
                      + HEAD
                      + " from cloche_sessions where id = ? and "
                      + condition
                      + " for update",
                  row -> entryOf(row, new byte[0]),
                  id,
                  time)) {
            sql.update("delete from cloche_sessions where id = ?", id);
            count(sql, entry, -1, -entry.state().units(), Caps.NONE);
          }
          return 0;
        });
  }

  /**
   * It comes last in a transaction, since all of a tenant's other such transactions wait for it.
   */
  @CanIgnoreReturnValue
  private static int count(Statements sql, Entry entry, int entries, long units, Caps caps)
      throws SQLException {
    int changed =
        sql.update(
            "update cloche_sessions_held set entries = entries + ?, units = units + ? where tenant = ? and kind = ? and entries < ? and units <= ?",
            entries,
            units,
            entry.tenant(),
            entry.kind().name(),
            entries > 0 ? caps.entries() : Long.MAX_VALUE,
            units > 0 ? caps.units() - units : Long.MAX_VALUE);
    if (changed == 0) {
      throw new Declined(Verdict.FULL);
    }
    return changed;
  }

  private static void addChunks(Statements sql, String id, Map<String, byte[]> chunks)
      throws SQLException {
    sql.batch(
        "insert into cloche_sessions_chunks (id, name, contents) values (?, ?, ?)",
        chunks.entrySet().stream()
            .map(chunk -> List.<Object>of(id, chunk.getKey(), chunk.getValue()))
            .toList(),
        CHUNKS_A_BATCH);
  }

  private static Entry entryOf(ResultSet row, byte[] manifest) throws SQLException {
    return new Entry(
        row.getString(1),
        Entry.Kind.valueOf(row.getString(2)),
        row.getString(3),
        row.getString(4),
        row.getString(5),
        row.getString(6),
        new Entry.Times(row.getLong(7), row.getLong(8), row.getLong(9), row.getLong(10)),
        row.getLong(11),
        row.getLong(12),
        new Entry.State(row.getString(13), row.getLong(14), manifest));
  }

  @CanIgnoreReturnValue
  private boolean updatesOne(String update, Object... values) {
    // A statement that commits by itself holds no lock while it waits for this server.
    if (isPostgres) {
      return alone(sql -> sql.update(update, values) > 0);
    }
    return decide(
            sql -> {
              if (sql.update(update, values) == 0) {
                throw new Declined(Verdict.STALE);
              }
              return 1;
            })
        == Verdict.DONE;
  }

  @CanIgnoreReturnValue
  private Verdict decide(Transaction.Work<Statements, ?> work) {
    try {
      Transaction.within(
          source,
          SILENCE_MILLIS,
          connection -> {
            var sql = new Statements(connection);
            if (isPostgres) {
              sql.rows(GIVE_UP, row -> true);
            }
            return work.apply(sql);
          });
      return Verdict.DONE;
    } catch (Declined declined) {
      return declined.verdict;
    } catch (SQLException e) {
      if (UNIQUE_VIOLATION.equals(e.getSQLState())) {
        return Verdict.STALE;
      }
      throw unavailable(e);
    }
  }

  /** Runs one statement. */
  private <T> T alone(Transaction.Work<Statements, T> work) {
    try (Connection connection = source.getConnection()) {
      int earlierTimeout = connection.getNetworkTimeout();
      connection.setNetworkTimeout(Runnable::run, SILENCE_MILLIS);
      T result = work.apply(new Statements(connection));
      if (!connection.getAutoCommit()) {
        connection.commit();
      }
      connection.setNetworkTimeout(Runnable::run, earlierTimeout);
      return result;
    } catch (SQLException e) {
      throw unavailable(e);
    }
  }

  /** A driver's message may quote its URL, so only the cause has it. */
  private static UnavailableException unavailable(SQLException cause) {
    var failure =
        new UnavailableException(
            "the session store's database failed (SQLSTATE " + cause.getSQLState() + ")");
    failure.initCause(cause);
    return failure;
  }
}
