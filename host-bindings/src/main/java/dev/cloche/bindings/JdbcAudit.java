package dev.cloche.bindings;

import static java.util.Objects.requireNonNull;

import dev.cloche.AuditListener;
import dev.cloche.AuditRecord;
import dev.cloche.bindings.internal.Caps;
import dev.cloche.bindings.internal.audit.AuditTable;
import dev.cloche.bindings.internal.audit.Row;
import dev.cloche.bindings.internal.audit.Shipper;
import dev.cloche.bindings.internal.audit.Spool;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * Keeps audit records in PostgreSQL or H2, where several processes can share them. Thread-safe.
 * Close it after its sandbox.
 *
 * <p>A record goes to a spool on disk first, and from there to the database, once. So jobs run on
 * while the database is away, until the spool is full. What a process leaves in the spool is sent
 * by the next that has the same folder and database.
 */
public final class JdbcAudit implements AuditListener, AutoCloseable {
  private static final Duration FLUSHING_TIME = Duration.ofSeconds(2);

  /**
   * Some records, the latest first.
   *
   * @param records each as {@link AuditRecord#toJson} gave it
   * @param next what to pass as {@code before} for earlier ones, if there may be any
   */
  public record Page(List<String> records, OptionalLong next) {}

  private final AuditTable table;
  private final Spool spool;
  private final Shipper shipper;
  private final long maxSpoolBytes;
  private final Duration commitWait;

  private JdbcAudit(Builder settings) throws SQLException, IOException {
    table = new AuditTable(settings.database);
    spool = new Spool(settings.spool.resolve("cloche-audit-" + table.identity()));
    shipper = new Shipper(spool, table, settings.retention);
    maxSpoolBytes = settings.maxSpoolBytes;
    commitWait = settings.commitWait;
  }

  /** Opens it with the default settings. See {@link #builder} and {@link Builder#open}. */
  public static JdbcAudit over(DataSource database, Duration retention) {
    return builder(database, retention).open();
  }

  /** Starts to configure a log that deletes records older than {@code retention}. */
  public static Builder builder(DataSource database, Duration retention) {
    if (retention.isNegative() || retention.isZero()) {
      throw new IllegalArgumentException("retention must be positive, but is " + retention);
    }
    return new Builder(requireNonNull(database, "database"), retention);
  }

  @Override
  public void record(AuditRecord record) {
    shipper.add(Row.of(record), commitWait);
  }

  @Override
  public void started(AuditRecord record) {
    shipper.add(Row.of(record), Duration.ZERO);
  }

  @Override
  public Optional<String> obstacle() {
    if (spool.isBroken()) {
      return Optional.of("the audit spool cannot be written; its disk may be full");
    }
    return spool.bytes() < maxSpoolBytes
        ? Optional.empty()
        : Optional.of("the audit spool is full, since its database is away or too slow");
  }

  /**
   * Returns whether the database could not be reached for the last write, or has been silent for
   * two seconds.
   */
  public boolean isDatabaseAway() {
    return shipper.isDatabaseAway();
  }

  /** Returns the size of the records that have yet to reach the database. */
  public long spooledBytes() {
    return spool.bytes();
  }

  /**
   * Returns up to {@code limit} of a tenant's records, fewer if they are very large.
   *
   * @param user whose records, or null for all of the tenant's
   * @param before {@link Long#MAX_VALUE} for the latest
   * @throws IllegalStateException if the database is away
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
    shipper.close();
  }

  private Page select(
      String tenant, @Nullable String user, String condition, Object value, int limit) {
    shipper.flush(FLUSHING_TIME);
    try {
      AuditTable.Selection found = table.select(tenant, user, condition, value, limit);
      return new Page(found.records(), found.next());
    } catch (SQLException e) {
      throw unreadable(e);
    }
  }

  private static IllegalStateException unreadable(SQLException cause) {
    return new IllegalStateException(
        "the audit log cannot be read (SQLSTATE " + cause.getSQLState() + ")", cause);
  }

  /** The settings of a {@link JdbcAudit}. */
  public static final class Builder {
    private final DataSource database;
    private final Duration retention;
    private Path spool = Path.of(System.getProperty("java.io.tmpdir"));
    private long maxSpoolBytes = 256 << 20;
    private Duration commitWait = Duration.ofMillis(500);

    private Builder(DataSource database, Duration retention) {
      this.database = database;
      this.retention = retention;
    }

    /** Sets the folder that the spool is made in. The default is that for temporary files. */
    public Builder spool(Path folder) {
      spool = requireNonNull(folder, "folder");
      return this;
    }

    /**
     * Sets the size at which new jobs are refused. Those that have begun add to it. The default is
     * 256 MiB.
     */
    public Builder maxSpoolBytes(long bytes) {
      Caps.checkPositive(bytes, "maxSpoolBytes");
      maxSpoolBytes = bytes;
      return this;
    }

    /**
     * Sets how long a job's caller waits for its record's commit, at most. The default is 500 ms.
     */
    public Builder commitWait(Duration time) {
      if (time.isNegative() || time.compareTo(FLUSHING_TIME) > 0) {
        throw new IllegalArgumentException(
            "commitWait must be from 0 to 2 seconds, but is " + time);
      }
      commitWait = time;
      return this;
    }

    /**
     * Makes or upgrades the tables, and starts to send what is in the spool.
     *
     * @throws IllegalStateException if the tables or the spool cannot be made, or the tables are a
     *     later release's
     */
    public JdbcAudit open() {
      try {
        return new JdbcAudit(this);
      } catch (SQLException e) {
        throw unreadable(e);
      } catch (IOException e) {
        throw new IllegalStateException("the audit spool cannot be made in " + spool + ": " + e, e);
      }
    }
  }
}
