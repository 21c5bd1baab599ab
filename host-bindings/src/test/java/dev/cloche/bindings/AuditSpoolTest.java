package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.UnavailableException;
import dev.cloche.bindings.TestDatabase.Kind;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Kind.class)
@Timeout(60)
class AuditSpoolTest {
  private static final String COUNT = "select count(*) from cloche_audit";

  @Parameter Kind kind;
  @TempDir Path folder;
  @AutoClose private TestDatabase database;
  private volatile CompletableFuture<Boolean> answers = CompletableFuture.completedFuture(true);

  @BeforeEach
  void createDatabase() throws SQLException {
    database = TestDatabase.of(kind);
  }

  /** Its connections wait for {@code answers}, and fail if that is false. */
  private JdbcAudit.Builder audit() {
    var source =
        (DataSource)
            Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {DataSource.class},
                (proxy, method, arguments) -> {
                  if (!answers.join()) {
                    throw new SQLException("away", "08001");
                  }
                  return method.invoke(database.source(), arguments);
                });
    return JdbcAudit.builder(source, Duration.ofDays(1))
        .spool(folder)
        .commitWait(Duration.ofMillis(50));
  }

  private static void eventually(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(20);
    }
  }

  private List<Path> spooledFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(".records")).toList();
    }
  }

  @Test
  void callsGoOnWhileTheDatabaseIsSilentUntilTheSpoolIsFull() throws Exception {
    try (JdbcAudit audit = audit().maxSpoolBytes(20_000).open();
        Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
      answers = new CompletableFuture<>();
      int answered = 0;
      for (; audit.obstacle().isEmpty(); answered++) {
        assertThat(sandbox.run(Job.javascript("1")).isOk()).isTrue();
      }
      assertThatThrownBy(() -> sandbox.run(Job.javascript("1")))
          .isInstanceOf(UnavailableException.class)
          .hasMessageContaining("spool is full");
      eventually(audit::isDatabaseAway);

      answers.complete(true);
      eventually(() -> audit.spooledBytes() == 0 && !audit.isDatabaseAway());
      assertThat(database.count(COUNT)).isEqualTo(answered).isGreaterThan(20);
      assertThat(sandbox.run(Job.javascript("1")).isOk()).isTrue();
    }
  }

  @Test
  void whatAWriterLeavesArrivesOnceAndOnlyInItsOwnDatabase() throws Exception {
    String id;
    try (JdbcAudit audit = audit().open();
        Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
      answers = CompletableFuture.completedFuture(false);
      id = sandbox.run(Job.javascript("f()").bind("f", Binding.function(() -> 1))).id();
    }
    // As if it had died after a commit and before deleting the file, and then in mid-line.
    for (Path file : spooledFiles()) {
      Files.copy(file, Path.of(file.toString().replace("-000", "-999")));
      Files.writeString(file, "torn\tended\t1\t0061\t-\t{\"ver", StandardOpenOption.APPEND);
    }
    try (var other = TestDatabase.of(kind)) {
      JdbcAudit.builder(other.source(), Duration.ofDays(1)).spool(folder).open().close();
      assertThat(other.count(COUNT)).isZero();
    }

    answers = CompletableFuture.completedFuture(true);
    try (JdbcAudit audit = audit().open()) {
      eventually(() -> audit.spooledBytes() == 0);
      assertThat(audit.find("default", null, id).orElseThrow()).contains("\"status\":\"ok\"");
    }
    assertThat(database.count(COUNT)).isOne();
    assertThat(spooledFiles()).isEmpty();
  }

  @Test
  void aLivingWritersSpoolIsLeftAlone() throws Exception {
    try (JdbcAudit audit = audit().open();
        Sandbox sandbox = Sandbox.builder().audit(audit).build()) {
      answers = CompletableFuture.completedFuture(false);
      sandbox.run(Job.javascript("1"));
      JdbcAudit.builder(database.source(), Duration.ofDays(1)).spool(folder).open().close();

      assertThat(spooledFiles()).hasSize(1);
    }
  }
}
