package dev.cloche.bindings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.bindings.TestDatabase.Kind;
import dev.cloche.spi.support.Resources;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The scripts are dumps of what the release 481f369 wrote. */
class ReleasedDataTest {
  @ParameterizedTest
  @EnumSource(Kind.class)
  void recordsAndEntriesOpenWhole(Kind kind) throws SQLException {
    try (var database = TestDatabase.of(kind)) {
      database.execute(
          new String(
              Resources.bytes(
                  getClass(), "481f369-" + kind.name().toLowerCase(Locale.ROOT) + ".sql"),
              UTF_8));
      long stored = database.count("select count(*) from cloche_audit");

      for (int start = 0; start < 2; start++) {
        try (JdbcAudit audit = JdbcAudit.over(database.source(), Duration.ofDays(36_500));
            Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
          Result read =
              sandbox.run(
                  Job.javascript("await kv.get('clé')")
                      .tenant("acme")
                      .user("ann")
                      .bind("kv", KeyValue.over(database.source()).binding()));
          List<String> records = audit.page("acme", null, Long.MAX_VALUE, 99).records();

          assertThat(read.valueJson()).isEqualTo("{\"n\":12345678901234567890}");
          assertThat(records)
              .hasSize((int) stored + start + 1)
              .anyMatch(record -> record.contains("\"refused\""));
          assertThat(records.get(0)).contains(read.id());
          assertThat(records.get(records.size() - 1)).contains("kv.set");
        }
      }
    }
  }
}
