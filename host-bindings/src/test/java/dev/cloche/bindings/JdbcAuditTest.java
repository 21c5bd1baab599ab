package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Submission;
import dev.cloche.bindings.TestDatabase.Kind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JdbcAuditTest {
  private static final Duration DAY = Duration.ofDays(1);

  @ParameterizedTest
  @EnumSource(Kind.class)
  void eachRecordIsThereOnceItsCallHasEndedAndOnlyForItsOwner(Kind kind) throws SQLException {
    try (var database = TestDatabase.of(kind);
        JdbcAudit audit = JdbcAudit.over(database.source(), DAY);
        Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
      Job job = Job.javascript("'\0'").tenant("a\0'").user("\uD800");
      List<Submission> calls = Stream.generate(() -> sandbox.submit(job)).limit(50).toList();
      for (Submission call : calls) {
        assertThat(audit.find(job.tenant(), "\uD800", call.join().id())).isPresent();
      }
      assertThat(audit.page(job.tenant(), null, Long.MAX_VALUE, 99).records()).hasSize(50);
      assertThat(audit.page(job.tenant(), "?", Long.MAX_VALUE, 99).records()).isEmpty();
      assertThat(audit.find("a", null, calls.get(0).id())).isEmpty();
    }
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void recordsPastTheirRetentionAreDeleted(Kind kind) throws Exception {
    try (var database = TestDatabase.of(kind)) {
      try (JdbcAudit audit = JdbcAudit.over(database.source(), DAY);
          Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
        sandbox.run(Job.javascript("'old'"));
        database.execute(
            "update cloche_audit set time_millis = time_millis - " + 2 * DAY.toMillis());
        sandbox.run(Job.javascript("'new'"));
      }
      try (JdbcAudit audit = JdbcAudit.over(database.source(), DAY)) {
        for (int tries = 0;
            tries < 500 && database.count("select count(*) from cloche_audit") > 1;
            tries++) {
          Thread.sleep(20);
        }
        assertThat(audit.page("default", null, Long.MAX_VALUE, 9).records())
            .singleElement()
            .asString()
            .contains("'new'");
      }
      database.execute("update cloche_audit_schema set version = 2");
      assertThatThrownBy(() -> JdbcAudit.over(database.source(), DAY))
          .hasMessageContaining("schema version 2");
    }
  }
}
