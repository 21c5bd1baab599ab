package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Digests;
import dev.cloche.spi.support.OwnThreads;
import io.github.bucket4j.Bucket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/**
 * The answers that idempotency keys have had, for a day, in the server's database. Each is
 * encrypted with its key, which is not stored. Its methods block.
 */
final class Receipts implements AutoCloseable {
  private static final Duration RETENTION = Duration.ofDays(1);
  private static final Duration SWEEP_INTERVAL = Duration.ofMinutes(1);
  private static final int PATIENCE_SECONDS = 5;
  private static final int NONCE_BYTES = 12;
  private static final SecureRandom NONCES = new SecureRandom();

  /**
   * What one server keeps of a tenant's answers in a day. Past it, a retry is only told that it was
   * answered.
   */
  private static final long TENANT_BYTES = 1L << 30;

  /** One request's use of a key. */
  record Claim(String tenant, String key, String fingerprint) {
    String digest(String purpose) {
      return Digests.sha256(Json.plain(List.of(purpose, tenant, key)).getBytes(UTF_8));
    }
  }

  /** The status is 0 while the request runs, and the body null if it was not kept. */
  @SuppressWarnings("ArrayRecordComponent")
  record Receipt(String fingerprint, int status, @Nullable String type, byte @Nullable [] body) {}

  private interface Work<T> {
    T on(PreparedStatement statement) throws SQLException;
  }

  private final DataSource database;
  private final OwnThreads threads = new OwnThreads("cloche-receipt");
  private final Map<String, Bucket> allowances = new ConcurrentHashMap<>();
  private final AtomicLong nextSweepMillis = new AtomicLong();
  private volatile boolean hasTable;

  Receipts(DataSource database) {
    this.database = database;
  }

  /** Takes the key, or else returns what it was taken for. */
  Optional<Receipt> claim(Claim claim) {
    try {
      prepare();
      String insert =
          "insert into cloche_receipts (id, fingerprint, status, expires) values (?, ?, 0, ?)";
      try {
        run(
            insert,
            PreparedStatement::executeUpdate,
            claim.digest("id"),
            claim.fingerprint(),
            System.currentTimeMillis() + RETENTION.toMillis());
        return Optional.empty();
      } catch (SQLException e) {
        if (!"23505".equals(e.getSQLState())) {
          throw e;
        }
      }
      return Optional.of(
          run(
              "select fingerprint, status, media_type, body from cloche_receipts where id = ?",
              query -> receiptOf(query, claim),
              claim.digest("id")));
    } catch (SQLException e) {
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.WARNING, "An idempotency key could not be checked", e);
      throw new Problem(503, "The database that holds idempotency keys is away. Try again.");
    }
  }

  /** Keeps an answer. A refusal has had no effect, and so frees the key. */
  CompletableFuture<Boolean> settleLater(
      Claim claim, int status, @Nullable String type, byte @Nullable [] body) {
    var settled = new CompletableFuture<Boolean>();
    Runnable work =
        () -> {
          try {
            settle(claim, status, type, body);
          } catch (SQLException e) {
            System.getLogger("dev.cloche")
                .log(System.Logger.Level.WARNING, "An answer could not be kept for its retry", e);
          } finally {
            settled.complete(true);
          }
        };
    return threads.tryExecute(work) ? settled : CompletableFuture.completedFuture(false);
  }

  @Override
  public void close() {
    threads.close(Duration.ofSeconds(PATIENCE_SECONDS));
  }

  private void settle(Claim claim, int status, @Nullable String type, byte @Nullable [] body)
      throws SQLException {
    if (status >= 400 && status != 500) {
      run(
          "delete from cloche_receipts where id = ?",
          PreparedStatement::executeUpdate,
          claim.digest("id"));
      return;
    }
    Bucket allowance =
        allowances.computeIfAbsent(
            claim.tenant(),
            tenant ->
                Bucket.builder()
                    .addLimit(
                        limit -> limit.capacity(TENANT_BYTES).refillGreedy(TENANT_BYTES, RETENTION))
                    .build());
    byte[] sealed =
        body != null && allowance.tryConsume(body.length + 1L) ? seal(claim, body) : null;
    run(
        "update cloche_receipts set status = ?, media_type = ?, body = ? where id = ?",
        PreparedStatement::executeUpdate,
        status,
        type,
        sealed,
        claim.digest("id"));
  }

  private void prepare() throws SQLException {
    if (!hasTable) {
      run(
          "create table if not exists cloche_receipts (id varchar(64) primary key, fingerprint varchar(64) not null, status int not null, media_type varchar(255), body bytea, expires bigint not null)",
          PreparedStatement::execute);
      run(
          "create index if not exists cloche_receipts_expiry on cloche_receipts (expires)",
          PreparedStatement::execute);
      hasTable = true;
    }
    long now = System.currentTimeMillis();
    if (nextSweepMillis.getAndUpdate(next -> next <= now ? now + SWEEP_INTERVAL.toMillis() : next)
        <= now) {
      threads.tryExecute(() -> sweep(now));
    }
  }

  private void sweep(long now) {
    String batch =
        "delete from cloche_receipts where id in (select id from cloche_receipts where expires < ? limit 1000)";
    try {
      boolean hasMore = true;
      while (hasMore && !Thread.currentThread().isInterrupted()) {
        hasMore = run(batch, PreparedStatement::executeUpdate, now) > 0;
      }
    } catch (SQLException e) {
      System.getLogger("dev.cloche")
          .log(System.Logger.Level.WARNING, "Old idempotency keys are left for the next sweep", e);
    }
  }

  @CanIgnoreReturnValue
  private <T> T run(String sql, Work<T> work, @Nullable Object... parameters) throws SQLException {
    try (Connection connection = database.getConnection();
        PreparedStatement statement = connection.prepareStatement(sql)) {
      connection.setAutoCommit(true);
      connection.setNetworkTimeout(Runnable::run, 2000 * PATIENCE_SECONDS);
      statement.setQueryTimeout(PATIENCE_SECONDS);
      for (int i = 0; i < parameters.length; i++) {
        statement.setObject(i + 1, parameters[i]);
      }
      return work.on(statement);
    }
  }

  private static Receipt receiptOf(PreparedStatement query, Claim claim) throws SQLException {
    try (ResultSet row = query.executeQuery()) {
      // The first request may just have been refused, and then the next retry takes the key.
      if (!row.next()) {
        return new Receipt(claim.fingerprint(), 0, null, null);
      }
      byte[] sealed = row.getBytes(4);
      return new Receipt(
          row.getString(1),
          row.getInt(2),
          row.getString(3),
          sealed == null
              ? null
              : crypt(
                  Cipher.DECRYPT_MODE,
                  claim,
                  sealed,
                  Arrays.copyOfRange(sealed, NONCE_BYTES, sealed.length)));
    }
  }

  private static byte[] seal(Claim claim, byte[] body) {
    byte[] nonce = new byte[NONCE_BYTES];
    NONCES.nextBytes(nonce);
    byte[] encrypted = crypt(Cipher.ENCRYPT_MODE, claim, nonce, body);
    return ByteBuffer.allocate(NONCE_BYTES + encrypted.length).put(nonce).put(encrypted).array();
  }

  private static byte[] crypt(int mode, Claim claim, byte[] startsWithNonce, byte[] input) {
    try {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(
          mode,
          new SecretKeySpec(HexFormat.of().parseHex(claim.digest("body")), "AES"),
          new GCMParameterSpec(128, startsWithNonce, 0, NONCE_BYTES));
      return cipher.doFinal(input);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("a kept answer cannot be opened", e);
    }
  }
}
