package dev.cloche.checks.outage;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Session;
import dev.cloche.bindings.SessionStores;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** Times durable sessions beside the bare statements that they need, and weighs what they store. */
public final class DurableCosts {
  static final String STATE =
      "const cart = {owner: input, items: [{id: 1, cents: 499}, {id: 2, cents: 1250}]}; let calls = 0; const total = () => cart.items.reduce((sum, item) => sum + item.cents, 0)";

  private static final int SESSIONS = 1000;
  private static final int ROUNDS = 15;
  private static final String CALL = "++calls + total()";

  private interface Step {
    void run(int session) throws SQLException;
  }

  private DurableCosts() {}

  public static void main(String[] args) throws SQLException {
    try (var schema = new Schema();
        var source = new HikariDataSource()) {
      source.setJdbcUrl(schema.url);
      try (Sandbox sandbox = Sandbox.builder().sessionStore(SessionStores.over(source)).build()) {
        System.out.println(
            "fsync is "
                + (schema.number(
                            "select count(*) from pg_settings where name = 'fsync' and setting = 'on'")
                        == 1
                    ? "on"
                    : "off"));
        time(sandbox, schema);
        weighLargeChange(sandbox, schema);
      }
    }
  }

  private static void time(Sandbox sandbox, Schema schema) throws SQLException {
    List<Session> plain = sessions(sandbox.session("js"));
    List<Session> durable = sessions(sandbox.session("js").durable());
    schema.execute(
        "create table bare as select id, manifest from cloche_sessions; alter table bare add primary key (id)");
    byte[] row =
        new byte
            [(int)
                schema.number("select avg(length(manifest)) from bare where id like 'durable%'")];
    var random = new SplittableRandom(1);
    PreparedStatement read =
        schema.connection.prepareStatement("select * from cloche_sessions where id = ?");
    PreparedStatement write =
        schema.connection.prepareStatement("update bare set manifest = ? where id = ?");
    Map<String, Step> steps = new LinkedHashMap<>();
    steps.put("plain call", i -> assertThat(plain.get(i).run(CALL).isOk()).isTrue());
    steps.put("durable call", i -> assertThat(durable.get(i).run(CALL).isOk()).isTrue());
    steps.put(
        "bare commit",
        i -> {
          random.nextBytes(row);
          write.setBytes(1, row);
          write.setString(2, durable.get(i).id());
          write.executeUpdate();
        });
    steps.put(
        "bare read",
        i -> {
          read.setString(1, durable.get(i).id());
          try (ResultSet found = read.executeQuery()) {
            assertThat(found.next() && found.getBytes("manifest").length > 0).isTrue();
          }
        });
    // This reads, checks and decodes a session that is in no memory, and runs nothing.
    steps.put("cold resume", i -> assertThat(durable.get(i).pending()).isEmpty());
    Map<String, Double> best = new LinkedHashMap<>();
    for (int round = 0; round < ROUNDS; round++) {
      for (var step : steps.entrySet()) {
        best.merge(step.getKey(), medianMillis(step.getValue()), Math::min);
      }
    }
    System.out.printf(
        Locale.ROOT,
        "%s; %d bytes each%nA durable call over a plain call and a commit: %.2f. A cold resume over a read: %.2f%n",
        best,
        row.length,
        best.get("durable call") / (best.get("plain call") + best.get("bare commit")),
        best.get("cold resume") / best.get("bare read"));
  }

  private static List<Session> sessions(Session.Builder builder) {
    List<Session> sessions = Stream.generate(builder::open).limit(SESSIONS).toList();
    sessions.forEach(session -> session.run(Job.javascript(STATE).input(session.id())));
    return sessions;
  }

  private static double medianMillis(Step step) throws SQLException {
    long[] nanos = new long[SESSIONS];
    for (int i = 0; i < SESSIONS; i++) {
      long start = System.nanoTime();
      step.run(i);
      nanos[i] = System.nanoTime() - start;
    }
    Arrays.sort(nanos);
    return Math.round(nanos[SESSIONS / 2] / 1e3) / 1e3;
  }

  private static void weighLargeChange(Sandbox sandbox, Schema schema) throws SQLException {
    for (var code :
        Map.of(
                "js",
                List.of(
                    "const data = require('crypto').randomBytes(50 << 20); 0",
                    "data[%d << 20] ^= 1"),
                "python",
                List.of(
                    "import os\ndata = [bytearray(os.urandom(1 << 20)) for _ in range(50)]",
                    "data[%d][9] ^= 1"))
            .entrySet()) {
      Session session = sandbox.session(code.getKey()).durable().open();
      assertThat(session.run(code.getValue().get(0)).isOk()).isTrue();
      session.run(code.getValue().get(1).formatted(1));
      schema.execute(
          "drop table if exists earlier; create table earlier as select name from cloche_sessions_chunks");
      long start = System.nanoTime();
      assertThat(session.run(code.getValue().get(1).formatted(2)).isOk()).isTrue();
      long millis = (System.nanoTime() - start) / 1_000_000;
      long bytes =
          schema.number(
                  "select coalesce(sum(length(contents)), 0) from cloche_sessions_chunks where name not in (select name from earlier)")
              + schema.number(
                  "select length(manifest) from cloche_sessions where id = '" + session.id() + "'");
      System.out.println(
          code.getKey()
              + ": changing a byte of 50 MiB writes "
              + bytes / 1024
              + " KiB, in "
              + millis
              + " ms");
    }
  }
}
