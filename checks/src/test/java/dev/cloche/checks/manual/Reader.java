package dev.cloche.checks.manual;

import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import dev.cloche.AuditRecord;
import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import java.sql.Connection;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;

/** What the manual's Java expects its reader to have at hand. Each block becomes a subclass. */
public abstract class Reader {
  protected Sandbox sandbox;
  protected DataSource dataSource;
  protected final String token = "the-reader's-token";
  protected final Job job =
      Job.javascript("await refund(5)")
          .bind("refund", Binding.function(Integer.class, cents -> cents));
  protected final byte[] bytes =
      Wat2Wasm.parse(
          """
      (module (func (export "_start"))
        (func (export "add") (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))""");

  protected abstract void follow() throws Exception;

  protected CompletionStage<Boolean> askAPerson(String name, List<?> arguments) {
    return CompletableFuture.completedFuture(true);
  }

  protected void expect(Object actual, String comment) {
    assertThat(String.valueOf(actual)).isEqualTo(comment);
  }

  /** Follows the block. Every job that it gives to this sandbox must end well. */
  final void followWith(Sandbox.Builder builder) throws Exception {
    var database = new JdbcDataSource();
    database.setURL("jdbc:h2:mem:" + UUID.randomUUID());
    dataSource = database;
    List<AuditRecord> records = new CopyOnWriteArrayList<>();
    try (Connection keptOpen = database.getConnection();
        Sandbox audited = builder.audit(records::add).build()) {
      keptOpen
          .createStatement()
          .execute(
              "create table orders (tenant varchar, id int, total int, placed date); insert into orders values ('acme', 1, 40, '2025-03-02')");
      sandbox = audited;
      follow();
    }
    // Closing a workspace cancels its server.
    assertThat(records)
        .allSatisfy(
            record ->
                assertThat(record.status().orElse(null))
                    .as(record.toJson())
                    .isIn(Status.OK, Status.CANCELLED, Status.SUSPENDED));
  }
}
