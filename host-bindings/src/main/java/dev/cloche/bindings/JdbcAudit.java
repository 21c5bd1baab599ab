package dev.cloche.bindings;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.bindings.internal.Tables;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps audit records in PostgreSQL or H2, where several processes can share them. Thread-safe.
 * Close it after its sandbox.
 *
 * <p>A record is committed before its job's caller has the result. Those that come during one
 * commit share the next.
 */
public final class JdbcAudit implements AuditListener, AutoCloseable {
  /**
   * Some records, the latest first.
   *
   * @param records each as {@link AuditRecord#toJson} gave it
   * @param next what to pass as {@code before} for earlier ones, if there may be any
   */
  public record Page(List<String> records, OptionalLong next) {}

  private record Row(
      String id,
      String tenant,
      @Nullable String user,
      long timeMillis,
      String json,
      CompletableFuture<Boolean> written) {}

  private static final Tables TABLES =
      new Tables(
          "audit",
          "cloche_audit_schema",
          List.of(
              """
              create table if not exists cloche_audit (
                place bigint generated always as identity primary key, id varchar not null,
                tenant bytea not null, user_name bytea, time_millis bigint not null,
                record varchar not null)""",
              "create index if not exists cloche_audit_by_tenant on cloche_audit (tenant, place desc)",
              "create index if not exists cloche_audit_by_id on cloche_audit (id)"));

  private static final int MAX_ROWS_A_COMMIT = 1000;
  private static final int MAX_PAGE_CHARS = 8 << 20;
  private static final Duration PRUNING_INTERVAL = Duration.ofMinutes(1);

  private final DataSource database;
  private final Duration retention;
  private final Queue<Row> unwritten = new ConcurrentLinkedQueue<>();
  private final ScheduledExecutorService writer =
      Executors.newSingleThreadScheduledExecutor(JdbcAudit::newThread);

  @SuppressWarnings("FutureReturnValueIgnored") // Pruning logs its own failures.
  private JdbcAudit(DataSource database, Duration retention) {
    this.database = database;
    this.retention = retention;
    writer.scheduleWithFixedDelay(
        this::prune, 0, PRUNING_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
  }

  /**
   * Makes the tables if they are missing, and from then on deletes records older than {@code
   * retention}.
   *
   * @throws IllegalStateException if the tables cannot be made, or are a later release's
   */
  public static JdbcAudit over(DataSource database, Duration retention) {
    if (retention.isNegative() || retention.isZero()) {
      throw new IllegalArgumentException("retention must be positive, but is " + retention);
    }
    TABLES.prepare(database);
    return new JdbcAudit(database, retention);
  }

  @Override
  public void record(AuditRecord record) {
    var row =
        new Row(
            record.id(),
            record.tenant(),
            record.user().orElse(null),
            record.time().toEpochMilli(),
            record.toJson(),
            new CompletableFuture<>());
    unwritten.add(row);
    writer.execute(this::writeWaitingRows);
    row.written().join();
  }

  /**
   * Returns up to {@code limit} of a tenant's records, fewer if they are very large.
   *
   * @param user whose records, or null for all of the tenant's
   * @param before {@link Long#MAX_VALUE} for the latest
   */
  public Page page(String tenant, @Nullable String user, long before, int limit) {
    return select(tenant, user, "place < ? order by tenant, place desc", before, limit);
  }

  /** Finds one of a tenant's records, and of this user's unless that is null. */
  public Optional<String> find(String tenant, @Nullable String user, String id) {
    return id.contains("\0")
        ? Optional.empty()
        : select(tenant, user, "id = ?", id, 1).records().stream().findAny();
  }

  @Override
  public void close() {
    writer.shutdown();
    try {
      writer.awaitTermination(10, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private Page select(
      String tenant, @Nullable String user, String condition, Object value, int limit) {
    String sql =
        "select place, record from cloche_audit where tenant = ? and "
            + (user == null ? "" : "user_name = ? and ")
            + condition
            + " limit "
            + limit;
    try (Connection connection = database.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setBytes(1, bytesOf(tenant));
      if (user != null) {
        statement.setBytes(2, bytesOf(user));
      }
      statement.setObject(user == null ? 2 : 3, value);
      // PostgreSQL fetches in pieces only within a transaction.
      connection.setAutoCommit(false);
      statement.setFetchSize(10);
      try (ResultSet rows = statement.executeQuery()) {
        return pageOf(rows, limit);
      } finally {
        connection.setAutoCommit(true);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(
          "the audit log cannot be read (SQLSTATE " + e.getSQLState() + ")", e);
    }
  }

  private static Page pageOf(ResultSet rows, int limit) throws SQLException {
    List<String> records = new ArrayList<>();
    for (long chars = 0; rows.next(); ) {
      String record = rows.getString(2);
      records.add(record);
      chars += record.length();
      if (records.size() == limit || chars > MAX_PAGE_CHARS) {
        return new Page(records, OptionalLong.of(rows.getLong(1)));
      }
    }
    return new Page(records, OptionalLong.empty());
  }

  private void writeWaitingRows() {
    List<Row> rows =
        Stream.generate(unwritten::poll)
            .limit(MAX_ROWS_A_COMMIT)
            .takeWhile(Objects::nonNull)
            .toList();
    if (rows.isEmpty()) {
      return;
    }
    try (Connection connection = database.getConnection();
        PreparedStatement insert =
            connection.prepareStatement(
                "insert into cloche_audit (id, tenant, user_name, time_millis, record) values (?, ?, ?, ?, ?)")) {
      connection.setAutoCommit(false);
      for (Row row : rows) {
        insert.setString(1, row.id());
        insert.setBytes(2, bytesOf(row.tenant()));
        insert.setBytes(3, row.user() == null ? null : bytesOf(row.user()));
        insert.setLong(4, row.timeMillis());
        insert.setString(5, row.json());
        insert.addBatch();
      }
      insert.executeBatch();
      connection.commit();
      connection.setAutoCommit(true);
      rows.forEach(row -> row.written().complete(true));
    } catch (SQLException | RuntimeException | Error e) {
      rows.forEach(row -> row.written().completeExceptionally(e));
    }
  }

  /**
   * Rows are nearly in order of time, so only the first need be looked at. Writes go on between.
   */
  private void prune() {
    String sql =
        "delete from cloche_audit where time_millis < ? and place in (select place from cloche_audit order by place limit 1000)";
    try (Connection connection = database.getConnection();
        PreparedStatement delete = connection.prepareStatement(sql)) {
      delete.setLong(1, System.currentTimeMillis() - retention.toMillis());
      if (delete.executeUpdate() > 0 && !writer.isShutdown()) {
        writer.execute(this::prune);
      }
    } catch (SQLException | RuntimeException e) {
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.WARNING, "Old audit records could not be deleted", e);
    }
  }

  /**
   * Not text, which PostgreSQL refuses if it has a NUL, and not UTF-8, which merges lone
   * surrogates.
   */
  private static byte[] bytesOf(String name) {
    var bytes = ByteBuffer.allocate(2 * name.length());
    bytes.asCharBuffer().put(name);
    return bytes.array();
  }

  private static Thread newThread(Runnable work) {
    var thread = new Thread(work, "cloche-audit");
    thread.setDaemon(true);
    return thread;
  }
}
