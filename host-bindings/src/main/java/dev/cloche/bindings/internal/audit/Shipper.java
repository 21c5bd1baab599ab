package dev.cloche.bindings.internal.audit;

import dev.cloche.spi.support.ThreadMaker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Moves rows from a spool to the table on a thread of its own, so no caller waits for the database.
 */
public final class Shipper {
  /** An attempt that takes longer shows that the database is away. */
  private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  /** Pruning is also how an idle writer learns that the database has gone. */
  private static final long CHORES_NANOS = TimeUnit.SECONDS.toNanos(5);

  private static final Duration CLOSING_TIME = Duration.ofSeconds(10);
  private static final System.Logger LOG = System.getLogger("dev.cloche");

  private final Spool spool;
  private final AuditTable table;
  private final Duration retention;
  private final Thread thread = ThreadMaker.DAEMONS.make("cloche-audit", 0, this::work);
  private volatile boolean isClosed;
  private long choresDueNanos = System.nanoTime();

  // Guarded by this.
  private long sentNumber;
  private boolean isBusy;
  private long busySinceNanos;
  private boolean hasFailed;
  private boolean isUnreachable;

  /** Starts, with what dead writers have left. */
  public Shipper(Spool spool, AuditTable table, Duration retention) throws IOException {
    this.spool = spool;
    this.table = table;
    this.retention = retention;
    spool.adoptOrphans();
    thread.start();
  }

  /** Spools a row, and waits at most so long for its commit. */
  public void add(Row row, Duration patience) {
    try {
      long number = spool.append(row.toLine());
      LockSupport.unpark(thread);
      awaitSent(number, patience.toNanos());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Waits at most so long for the commit of every row so far. */
  public void flush(Duration patience) {
    awaitSent(spool.lastNumber(), patience.toNanos());
  }

  public synchronized boolean isDatabaseAway() {
    return isUnreachable || (isBusy && System.nanoTime() - busySinceNanos > STALL_NANOS);
  }

  /** Sends what it can, and leaves the rest on disk. */
  public void close() {
    flush(CLOSING_TIME);
    isClosed = true;
    LockSupport.unpark(thread);
    try (spool) {
      thread.join(isDatabaseAway() ? 1 : TimeUnit.NANOSECONDS.toMillis(STALL_NANOS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Nobody waits behind an attempt that has already taken longer than they would. */
  private synchronized void awaitSent(long number, long patienceNanos) {
    long start = System.nanoTime();
    try {
      while (sentNumber < number && !hasFailed) {
        long now = System.nanoTime();
        long left =
            Math.min(
                patienceNanos - (now - start),
                isBusy
                    ? Math.min(patienceNanos, STALL_NANOS) - (now - busySinceNanos)
                    : STALL_NANOS);
        if (left <= 0) {
          return;
        }
        TimeUnit.NANOSECONDS.timedWait(this, left);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void work() {
    while (!isClosed) {
      begin();
      try {
        boolean hasDoneChores = doChoresIfDue();
        boolean hasWorked = sendOldest() || hasDoneChores;
        end(hasWorked);
        if (!hasWorked) {
          LockSupport.parkNanos(this, choresDueNanos - System.nanoTime());
        }
      } catch (SQLException | IOException | RuntimeException | Error e) {
        fail(e);
        for (long start = System.nanoTime();
            !isClosed && System.nanoTime() - start < RETRY_NANOS; ) {
          LockSupport.parkNanos(this, RETRY_NANOS);
        }
      }
    }
  }

  private boolean doChoresIfDue() throws SQLException, IOException {
    if (System.nanoTime() - choresDueNanos < 0) {
      return false;
    }
    choresDueNanos = System.nanoTime() + CHORES_NANOS;
    spool.adoptOrphans();
    if (spool.isBroken()) {
      // No job is let in to find out whether the disk has room again.
      spool.append("");
    }
    if (table.prune(retention) > 0) {
      choresDueNanos = System.nanoTime();
    }
    return true;
  }

  private boolean sendOldest() throws SQLException, IOException {
    Optional<Spool.Batch> oldest = spool.oldest();
    if (oldest.isEmpty()) {
      return false;
    }
    send(Files.exists(oldest.get().file()) ? oldest.get().rows() : List.of());
    spool.removeOldest();
    synchronized (this) {
      sentNumber = oldest.get().number();
    }
    return true;
  }

  /** A row that the database will never take must not hold up the rest for good. */
  private void send(List<Row> rows) throws SQLException {
    try {
      table.write(rows);
    } catch (SQLException e) {
      if (!String.valueOf(e.getSQLState()).matches("(22|54)...")) {
        throw e;
      }
      if (rows.size() == 1) {
        LOG.log(
            System.Logger.Level.ERROR,
            "The database refuses the audit record of call {0} (SQLSTATE {1})",
            rows.get(0).id(),
            e.getSQLState());
        return;
      }
      for (Row row : rows) {
        send(List.of(row));
      }
    }
  }

  private synchronized void begin() {
    isBusy = true;
    busySinceNanos = System.nanoTime();
  }

  private synchronized void end(boolean hasReachedDatabase) {
    if (hasFailed && hasReachedDatabase) {
      LOG.log(System.Logger.Level.INFO, "Audit records are reaching the database again");
      hasFailed = false;
      isUnreachable = false;
    }
    isBusy = false;
    notifyAll();
  }

  /** A driver's message may quote the URL or a record. */
  private synchronized void fail(Throwable failure) {
    if (!hasFailed && !isClosed) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Audit records wait in the spool, since they cannot be written: {0}",
          failure instanceof SQLException sql
              ? "SQLSTATE " + sql.getSQLState()
              : failure.toString());
    }
    hasFailed = true;
    // These classes of states are for connections, and for a server that is shutting down. A pool
    // that times out has none.
    isUnreachable =
        failure instanceof SQLException sql
            && String.valueOf(sql.getSQLState()).matches("08...|57P..|null");
    isBusy = false;
    notifyAll();
  }
}
