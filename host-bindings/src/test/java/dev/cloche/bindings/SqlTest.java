package dev.cloche.bindings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.Status;
import dev.cloche.Submission;
import dev.cloche.bindings.TestDatabase.Kind;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Kind.class)
class SqlTest {
  private static final String FIND =
      "select id from orders where tenant = :tenant and status = :status order by id";

  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @Parameter Kind kind;
  @AutoClose private TestDatabase database;
  private Sql sql;

  @BeforeEach
  void createOrders() throws SQLException {
    database = TestDatabase.of(kind);
    database.execute(
        """
        create table orders (id integer primary key, tenant varchar, owner varchar, status varchar);
        insert into orders values
          (1, 'acme', 'ann', 'open'), (2, 'acme', 'bob', 'open'), (3, 'zeta', 'ann', 'open')""");
    sql = Sql.over(database.source());
  }

  @Test
  void tenantsAndUsersSeeOnlyTheirOwnRows() {
    Sql both =
        sql.statement("find", FIND)
            .statement("mine", "select id from orders where tenant = :tenant and owner = :user");
    Job job =
        job(
            both,
            "[await db.find({status: 'open'}), await db.mine()].map(rows => rows.map(row => row.id))");
    assertThat(json(job.user("ann"))).isEqualTo("[[1,2],[1]]");
    assertThat(json(job.user("bob"))).isEqualTo("[[1,2],[2]]");
    assertThat(json(job.tenant("zeta").user("ann"))).isEqualTo("[[3],[3]]");
    assertThat(json(job.tenant("zeta").user("bob"))).isEqualTo("[[3],[]]");
    assertThat(error(job)).contains("is for a user, and the job has none");
  }

  @Test
  void theGuestCannotNameATenantOrAUser() {
    Sql find = sql.statement("find", FIND);
    assertThat(error(job(find, "await db.find({status: 'open', tenant: 'zeta'})")))
        .contains("tenant is not one of [status]");
    assertThat(error(job(find, "await db.find({status: 'open', user: 'bob'})")))
        .contains("user is not one of [status]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SqlStatement.of(FIND).parameter("tenant", SqlType.TEXT));
    assertThatIllegalArgumentException().isThrownBy(() -> SqlStatement.of("select :Tenant"));
  }

  @Test
  void textStaysText() {
    Sql find = sql.statement("find", FIND);
    assertThat(json(job(find, "await db.find({status: input})").input("x' or '1'='1")))
        .isEqualTo("[]");
    assertThat(json(job(find, "await db.find({status: 'open'})").tenant("x' or '1'='1")))
        .isEqualTo("[]");
    assertThat(error(job(find, "await db.find({status: ['open']})")))
        .contains("status must be a string, a number");
    assertThat(error(job(find, "await db.find({status: '\\0'})"))).contains("NUL");
    assertThat(error(job(find, "await db.find({})"))).contains("status is required");
  }

  @Test
  void colonsInQuotesCommentsAndCastsAreNotParameters() {
    String text =
        "select ':a ?' as quoted, id::varchar as \"theId\" /* :b */ from orders -- :c\n where id = :id and id = :id";
    assertThat(json(job(sql.statement("q", text), "await db.q({id: 1})")))
        .isEqualTo("[{\"quoted\":\":a ?\",\"theId\":\"1\"}]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SqlStatement.of("select ?"))
        .withMessageContaining(":name");
  }

  @Test
  void valuesAreIntactBothWays() throws SQLException {
    database.execute(
        "create table kinds (big bigint, amount numeric(30, 10), due date, zoned timestamp with time zone, plain timestamp, data bytea, token uuid, note text, tags integer array)");
    SqlStatement add =
        SqlStatement.of(
                "insert into kinds values (:big, :amount, :due, :zoned, :plain, :data, :token, :note, array[1, 2])")
            .parameter("big", SqlType.INTEGER)
            .parameter("amount", SqlType.DECIMAL)
            .parameter("due", SqlType.DATE)
            .parameter("zoned", SqlType.TIMESTAMP)
            .parameter("plain", SqlType.TIMESTAMP)
            .parameter("data", SqlType.BYTES)
            .parameter("token", SqlType.UUID)
            .optionalParameter("note", SqlType.TEXT);
    Sql kinds = sql.statement("add", add).statement("all", "select * from kinds");
    String row =
        """
        const row = {big: 9007199254740993n, amount: '12345678901234567890.0123456789', due: '1500-03-01',
          zoned: new Date('2025-03-01T09:30:00.250Z'), plain: '2025-03-30T02:30:00.000001',
          data: Uint8Array.of(0, 255), token: '123e4567-e89b-12d3-a456-426614174000'};
        """;
    assertThat(json(job(kinds, row + "[await db.add(row), ...await db.all()]")))
        .isEqualTo(
            """
            [1,{"big":9007199254740993,"amount":12345678901234567890.0123456789,"due":"1500-03-01",\
            "zoned":"2025-03-01T09:30:00.25Z","plain":"2025-03-30T02:30:00.000001","data":{"$bytes":"AP8="},\
            "token":"123e4567-e89b-12d3-a456-426614174000","note":null,"tags":[1,2]}]""");
    assertThat(error(job(kinds, row + "await db.add({...row, due: 'soon'})")))
        .contains("due must be a date, such as");
  }

  @Test
  void anAnswerOverACapIsRefusedAndNotCutShort() {
    Sql find = sql.statement("find", FIND);
    String code = "await db.find({status: 'open'})";
    assertThat(json(job(find.maxRows(2).maxBytes(19), code))).isEqualTo("[{\"id\":1},{\"id\":2}]");
    assertThat(error(job(find.maxRows(1), code))).contains("more than 1 rows");
    assertThat(error(job(find.maxBytes(18), code))).contains("more than 18 bytes");
  }

  @Test
  void aRefusedAnswerUndoesItsChanges() throws SQLException {
    String delete =
        kind == Kind.H2
            ? "select id from old table (delete from orders)"
            : "delete from orders returning id";
    assertThat(error(job(sql.statement("purge", delete).maxRows(1), "await db.purge()")))
        .contains("more than 1 rows");
    assertThat(database.count("select count(*) from orders")).isEqualTo(3);
  }

  @Test
  void theGuestSeesNothingOfTheDatabasesError() {
    Sql faulty =
        sql.statement("broken", "select * from hidden_table")
            .statement("add", "insert into orders (id) values (:id)");
    assertThat(error(job(faulty, "await db.broken()"))).isEqualTo("db.broken failed on the host.");
    assertThat(error(job(faulty, "await db.add({id: 3})")))
        .isEqualTo("add would break a constraint, such as a unique key, so nothing changed.");
  }

  @Test
  void theDeadlineStopsTheStatement() throws Exception {
    Result result = SANDBOX.run(slowJob().timeout(Duration.ofSeconds(1)));
    assertThat(result.status()).isEqualTo(Status.LIMIT_EXCEEDED);
    awaitSlowStatements(0);
  }

  @Test
  void cancellationStopsTheStatement() throws Exception {
    Submission submission = SANDBOX.submit(slowJob());
    awaitSlowStatements(1);
    submission.cancel(true);
    awaitSlowStatements(0);
  }

  @Test
  void declarationsShowOnlyWhatTheGuestPasses() {
    SqlStatement find =
        SqlStatement.of(FIND).description("Finds orders.").parameter("status", SqlType.TEXT);
    assertThat(job(sql.statement("find", find), "").declarations().toString())
        .contains("Finds orders.", "status: string")
        .doesNotContain("tenant", "select");
  }

  private Job slowJob() {
    Map<Kind, String> slow =
        Map.of(
            Kind.H2,
            "select sum(x * x) as slow from system_range(1, 100000000000)",
            Kind.POSTGRESQL,
            "select pg_sleep(100) as slow");
    return job(sql.statement("slow", slow.get(kind)), "await db.slow()");
  }

  @Test
  void anOptionalParameterThatIsLeftOutKeepsItsType() {
    for (SqlType type : SqlType.values()) {
      Sql find =
          sql.statement(
              "find",
              SqlStatement.of("select id from orders where id = 1 and :since is null")
                  .optionalParameter("since", type));

      assertThat(json(job(find, "await db.find({})"))).as("%s", type).isEqualTo("[{\"id\":1}]");
    }
  }

  @Test
  void aBackslashEndsNoQuote() {
    Sql find =
        sql.statement(
            "find",
            "select ':a?' as \"it's\" from orders /* :b /* :c */ ' */ where 'a_b' like :form escape '\\' and id = :id -- :d");

    assertThat(
            json(
                job(
                    find,
                    "[await db.find({form: 'a\\\\_b', id: 1}), await db.find({form: '\\\\_\\\\_b', id: 1})]")))
        .isEqualTo("[[{\"it's\":\":a?\"}],[]]");
  }

  @Test
  void postgresqlsOwnQuotesAndMoneyAreRead() {
    assumeTrue(kind == Kind.POSTGRESQL);
    Sql find =
        sql.statement(
            "find",
            "select E'\\':a' || $q$':b$q$ as text, array[(-1234567.5)::numeric::money, null] as sums, :n::numeric::money as one");

    assertThat(json(job(find, "JSON.stringify(await db.find({n: 1000}))")).replace("\\\"", ""))
        .contains("text:':a':b", "sums:[-1234567.5", "null]", "one:1000");
  }

  private void awaitSlowStatements(int count) throws Exception {
    String running =
        kind == Kind.H2
            ? "information_schema.sessions where executing_statement"
            : "pg_stat_activity where state = 'active' and query";
    String query = "select count(*) from " + running + " like '% as sl' || 'ow%'";
    for (int tries = 0; tries < 200 && database.count(query) != count; tries++) {
      Thread.sleep(50);
    }
    assertThat(database.count(query)).isEqualTo(count);
  }

  private static Job job(Sql sql, String code) {
    return Job.javascript(code).tenant("acme").bind("db", sql.binding());
  }

  private static String json(Job job) {
    return SANDBOX.run(job).valueJson();
  }

  private static String error(Job job) {
    return SANDBOX.run(job).error().orElseThrow().message();
  }
}
