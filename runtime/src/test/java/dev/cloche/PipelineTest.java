package dev.cloche;

import static dev.cloche.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(30)
class PipelineTest {
  private enum Kind {
    FRESH,
    SESSION,
    PREPARED,
    BATCH,
    CONTAINER,
    WORKSPACE
  }

  private final List<AuditRecord> records = new CopyOnWriteArrayList<>();
  private final PaperBackend backend = new PaperBackend();
  private final Sandbox sandbox =
      Sandbox.builder()
          .memoryBudgetBytes(32 << 20)
          .containers(backend)
          .quotas(
              tenant ->
                  Quotas.defaults()
                      .maxContainers(tenant.equals("ungranted") ? 0 : 2)
                      .ceilings(Limits.defaults().hostCalls(5)))
          .rule(job -> job.user().filter("banned"::equals))
          .audit(records::add)
          .build();

  @AfterEach
  void nothingIsLeft() {
    sandbox.close();
    assertThat(sandbox.memoryInUse()).isZero();
    assertThat(backend.alive).isEmpty();
  }

  /** Opens what a kind of call needs, and returns how to make one with some setting changed. */
  private Function<UnaryOperator<Job>, Result> caller(Kind kind) {
    Job count = job("count");
    Function<UnaryOperator<Job>, Result> caller =
        switch (kind) {
          case FRESH -> change -> sandbox.run(change.apply(count));
          case CONTAINER -> change -> sandbox.run(change.apply(count.needs(Need.PROCESSES)));
          case SESSION -> {
            Session session = sandbox.session("puppet").open();
            yield change -> session.run(change.apply(count));
          }
          case WORKSPACE -> {
            Workspace workspace = sandbox.workspace().open();
            yield change -> workspace.run(change.apply(count));
          }
          case PREPARED, BATCH -> {
            PreparedProgram program = sandbox.prepare(count);
            yield change ->
                kind == Kind.BATCH
                    ? program.with(change).batch("rows", Stream.of(1), row -> {})
                    : program.with(change).call("count");
          }
        };
    records.clear();
    return caller;
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void everyKindOfCallIsRoutedAndRecordedOnce(Kind kind) {
    Result result = caller(kind).apply(job -> job);

    assertThat(result.isOk()).isTrue();
    assertThat(result.tier())
        .isEqualTo(
            kind == Kind.CONTAINER || kind == Kind.WORKSPACE ? Tier.CONTAINER : Tier.ISOLATE);
    assertThat(records).extracting(AuditRecord::id).containsExactly(result.id());
    assertThat(records.get(0).parentId().isEmpty())
        .isEqualTo(kind == Kind.FRESH || kind == Kind.CONTAINER);
  }

  @ParameterizedTest
  @EnumSource(Kind.class)
  void everyKindOfCallIsHeldToTheCeilingsAndRunsAfterARefusal(Kind kind) {
    var caller = caller(kind);

    assertThatThrownBy(() -> caller.apply(job -> job.limits(Limits.defaults().hostCalls(6))))
        .hasMessage("limits.hostCalls: is above the tenant's ceiling of 5");
    assertThatThrownBy(() -> caller.apply(job -> job.user("banned")))
        .isInstanceOf(InvalidJobException.class);
    assertThatThrownBy(
            () -> caller.apply(job -> job.file("a", "12").limits(Limits.defaults().fileBytes(1))))
        .hasMessageStartingWith("files:");
    assertThat(records).hasSize(3).allMatch(record -> record.status().isEmpty());
    assertThat(caller.apply(job -> job).isOk()).isTrue();
  }

  @Test
  void aFallBackKeepsItsIdAndHasOneRecord() {
    Submission submission = sandbox.submit(job("print lost; spawn"));

    assertThat(submission.join().value()).isEqualTo("first");
    assertThat(submission.join().stdout()).isEmpty();
    assertThat(records).extracting(AuditRecord::id).containsExactly(submission.id());
  }

  @Test
  void aCallThatCannotFallBackSaysWhy() {
    Map<String, Result> results =
        Map.of(
            "forbids", sandbox.run(job("spawn").fallback(false)),
            "not granted", sandbox.run(job("spawn").tenant("ungranted")),
            "streamed", sandbox.run(job("print x; spawn").onStdout(text -> {})),
            "host call", sandbox.run(job("call {'name': 'f'}; spawn")),
            "sessions", sandbox.session("puppet").open().run("spawn"));

    results.forEach(
        (why, result) -> assertThat(result.error().orElseThrow().message()).contains(why));
    assertThat(records)
        .hasSize(5)
        .allMatch(record -> record.status().orElseThrow() == Status.NEEDS_CONTAINER);
  }

  @Test
  void aCheckStaysInAnIsolateAndLeavesNoRecord() {
    assertThat(sandbox.check(job("spin").needs(Need.PACKAGES).tenant("ungranted"))).isEmpty();
    assertThatThrownBy(() -> sandbox.check(Job.shell("true")))
        .hasMessageContaining("cannot be checked");
    assertThat(records).isEmpty();
  }

  @Test
  void anImageIsChosenUnderEitherName() {
    assertThat(sandbox.run(job("count").containerImage("second")).value()).isEqualTo("second");
    assertThat(sandbox.run(job("count").environment("second")).value()).isEqualTo("second");
    assertThat(sandbox.workspace().containerImage("second").open().run("true").value())
        .isEqualTo("second");
    assertThatThrownBy(() -> sandbox.run(job("count").containerImage("third")))
        .hasMessage("containerImage: must be one of: first, second");
  }

  @Test
  void allThatIsDoneInAWorkspaceIsRecorded() {
    try (Workspace workspace = sandbox.workspace().open()) {
      workspace.write("a", new byte[1]);
      assertThatThrownBy(() -> workspace.read("b")).isInstanceOf(ContainerException.class);
      workspace.run("true");
      workspace.start(Job.shell("hang")).stop();
    }
    assertThat(records)
        .extracting(record -> record.action().orElseThrow() + " " + record.status().orElseThrow())
        .containsExactly(
            "open ok", "write ok", "read error", "exec ok", "start cancelled", "close ok");
  }

  @Test
  void theSandboxsInterceptorsWrapTheJobs() {
    List<String> order = new CopyOnWriteArrayList<>();
    Function<String, Interceptor> noting =
        name ->
            call -> {
              order.add(name);
              return call.proceed();
            };
    try (Sandbox wrapping = Sandbox.builder().intercept(noting.apply("sandbox")).build()) {
      wrapping.run(
          job("call {'name': 'f'}")
              .bind("f", Binding.function(() -> 1))
              .intercept(noting.apply("job")));
    }
    assertThat(order).containsExactly("sandbox", "job");
  }

  @Test
  void closingEndsCallsInEveryState() {
    List<Submission> calls =
        Stream.of(job("spin"), job("await 99999"), job("sleep 99999"), Job.shell("hang"))
            .map(sandbox::submit)
            .toList();
    sandbox.close();

    assertThat(calls).allMatch(call -> call.join().status() == Status.CANCELLED);
    assertThatThrownBy(() -> sandbox.run(job("count"))).hasMessage("the sandbox is closed");
  }
}
