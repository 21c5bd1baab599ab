package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Binding;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Session;
import dev.cloche.Status;
import dev.cloche.Submission;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest {
  private static final int MIB = 1 << 20;

  private static long clocheThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("cloche-"))
        .count();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js | const mine = [input]; mine.push(await wait()); mine
          py | mine = [inputs]; mine.append(await wait()); mine
          """)
  @SuppressWarnings("FutureReturnValueIgnored") // The sandbox follows it.
  void awaitingCallsHoldNeitherThreadsNorSlots(String language, String code) throws Exception {
    int calls = 300;
    var waiting = new CountDownLatch(calls);
    var answer = new CompletableFuture<String>();
    Binding wait =
        Binding.function(
            () -> {
              waiting.countDown();
              return answer.copy();
            });
    try (Sandbox sandbox =
        Sandbox.builder()
            .memoryBudgetBytes(200 * MIB)
            .quotas(Quotas.defaults().maxRunningCalls(2))
            .build()) {
      List<Submission> all =
          IntStream.range(0, calls)
              .mapToObj(n -> sandbox.submit(Job.of(language, code).input(n).bind("wait", wait)))
              .toList();
      assertThat(waiting.await(50, TimeUnit.SECONDS)).isTrue();
      answer.complete("done");
      for (int n = 0; n < calls; n++) {
        assertThat(all.get(n).get().value()).isEqualTo(List.of(n, "done"));
      }
    }
  }

  @Test
  void parkingChangesNoFuelCount() {
    Job job =
        Job.javascript(
                "const a = new Array(input).fill(1); await new Promise(r => setTimeout(r, 30)); a.length")
            .input(400_000)
            .seed(1);
    try (Sandbox sandbox = Sandbox.create()) {
      assertThat(Stream.generate(() -> sandbox.run(job).usage().fuel()).limit(4).distinct())
          .hasSize(1);
    }
  }

  @Test
  void sessionsThatFillTheBudgetAreRefusedAndTheRestStillAnswer() {
    Sandbox sandbox = Sandbox.builder().memoryBudgetBytes(60 * MIB).build();
    List<Session> sessions = new ArrayList<>();
    Result last;
    do {
      sessions.add(sandbox.session("js").open());
      last =
          sessions
              .get(sessions.size() - 1)
              .run("var mine = new Uint8Array(500_000).fill(%d); 0".formatted(sessions.size()));
    } while (last.isOk());
    assertThat(last.status()).isEqualTo(Status.OVERLOADED);
    assertThat(sessions).hasSizeBetween(50, 120);
    assertThat(sandbox.run(Job.javascript("1")).value()).isEqualTo(1);
    sessions.get(1).close();
    assertThat(sessions.get(0).run("mine[499_999]").value()).isEqualTo(1);
    sandbox.close();
    assertThat(sandbox.memoryInUse()).isZero();
  }

  @Test
  void closingLeavesNoThreadAndNoMemory() throws Exception {
    long threadsBefore = clocheThreads();
    Sandbox sandbox = Sandbox.builder().memoryBudgetBytes(400 * MIB).build();
    Binding large = Binding.function(() -> "x".repeat(100_000));
    Session session = sandbox.session("py").open();
    session.run(Job.python("f = open('a', 'w'); f.write(large())").bind("large", large)).value();
    session.fork().run("import os; os.remove('a')").value();
    sandbox
        .prepare(Job.javascript("const f = n => n").file("a", "b"))
        .batch("f", Stream.of(1), row -> {});
    Submission parked =
        sandbox.submit(
            Job.javascript("large(); large(); await new Promise(r => setTimeout(r, 1e6))")
                .bind("large", large));
    sandbox.run(Job.javascript("large(); large(); process.exit()").bind("large", large));
    sandbox.close();
    assertThat(parked.get().status()).isEqualTo(Status.CANCELLED);
    assertThat(session.isOpen()).isFalse();
    assertThat(sandbox.memoryInUse()).isZero();
    assertThat(clocheThreads()).isLessThanOrEqualTo(threadsBefore);
  }

  @Test
  void aTenantAtItsCapsHoldsUpNoOther() throws Exception {
    Quotas small = Quotas.defaults().maxRunningCalls(1).maxQueuedCalls(1).maxSessions(1);
    try (Sandbox sandbox =
        Sandbox.builder()
            .quotas(tenant -> tenant.equals("small") ? small : Quotas.defaults())
            .build()) {
      var asleep = new CountDownLatch(1);
      Job sleeper =
          Job.python("import time; print(); time.sleep(99)")
              .tenant("small")
              .onStdout(text -> asleep.countDown());
      Submission running = sandbox.submit(sleeper);
      asleep.await();
      Submission queued = sandbox.submit(Job.javascript("1").tenant("small"));
      assertThatThrownBy(() -> sandbox.submit(sleeper)).isInstanceOf(SandboxFullException.class);
      assertThat(sandbox.run(Job.javascript("2")).value()).isEqualTo(2);
      assertThat(queued).isNotDone();
      running.stop();
      assertThat(queued.get().value()).isEqualTo(1);

      Session only = sandbox.session("js").tenant("small").open();
      assertThatThrownBy(only::fork)
          .isInstanceOf(SandboxFullException.class)
          .hasMessageContaining("1 sessions");
      only.close();
      assertThat(sandbox.session("js").tenant("small").open().isOpen()).isTrue();
    }
  }

  @Test
  void aCeilingRefusesALimitAndLowersADefault() {
    Quotas quotas =
        Quotas.defaults()
            .ceilings(Limits.defaults().fuel(1_000_000).timeout(Duration.ofSeconds(20)));
    try (Sandbox sandbox = Sandbox.builder().quotas(quotas).build()) {
      assertThat(sandbox.run(Job.javascript("for (;;);")).error().orElseThrow().limit())
          .isEqualTo(Limit.FUEL);
      assertThatThrownBy(() -> sandbox.run(Job.javascript("1").timeout(Duration.ofSeconds(21))))
          .hasMessage("limits.timeoutMs: is above the tenant's ceiling of 20000");
    }
  }

  @Test
  void queuedInputCountsAgainstTheBudget() {
    try (Sandbox sandbox = Sandbox.builder().memoryBudgetBytes(20 * MIB).build()) {
      assertThatThrownBy(() -> sandbox.submit(Job.javascript("1").input("x".repeat(11 * MIB))))
          .isInstanceOf(SandboxFullException.class);
      assertThat(sandbox.run(Job.javascript("1")).value()).isEqualTo(1);
    }
  }
}
