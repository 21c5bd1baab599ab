package dev.cloche;

import static dev.cloche.Puppet.job;
import static dev.cloche.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class MemorySharesTest {
  private static final int MIB = 1 << 20;

  private final Map<String, Long> heldBytes = new HashMap<>();
  private final CompletableFuture<Boolean> auditMayEnd = new CompletableFuture<>();
  private final Sandbox sandbox =
      Sandbox.builder()
          .memoryBudgetBytes(64 * MIB)
          .audit(record -> record.user().ifPresent(user -> auditMayEnd.join()))
          .build();

  @AfterEach
  void nothingIsLeft() {
    auditMayEnd.complete(true);
    sandbox.close();
    assertThat(sandbox.memoryInUse()).isZero();
  }

  private Submission holding(String tenant, int mebibytes) throws InterruptedException {
    long total = heldBytes.merge(tenant, (long) mebibytes * MIB, Long::sum);
    Submission call =
        sandbox.submit(job("hold " + mebibytes * MIB + "; sleep 20000").tenant(tenant));
    eventually(() -> sandbox.memoryInUse(tenant) >= total);
    return call;
  }

  @Test
  void aTenantMayBorrowAllButTheHeadroom() {
    assertThat(sandbox.run(job("hold " + 52 * MIB)).status()).isEqualTo(Status.OK);
    assertThat(sandbox.run(job("hold " + 58 * MIB)).status()).isEqualTo(Status.OVERLOADED);
  }

  @Test
  void smallCallsFitBesideABorrowerWithoutEndingIt() throws InterruptedException {
    Submission borrower = holding("greedy", 52);

    for (int call = 0; call < 40; call++) {
      assertThat(sandbox.run(job("count").tenant("quiet")).status()).isEqualTo(Status.OK);
    }
    assertThat(borrower).isNotDone();
  }

  @Test
  void aTenantWithinItsShareTakesTheLargestLoanBack() throws InterruptedException {
    Submission small = holding("greedy", 10);
    Submission large = holding("greedy", 40);

    assertThat(sandbox.run(job("hold " + 18 * MIB).tenant("quiet")).status()).isEqualTo(Status.OK);
    assertThat(large.join().error().orElseThrow().message()).contains("borrowed");
    assertThat(small).isNotDone();
  }

  @Test
  void aBorrowerEndsNobody() throws InterruptedException {
    Submission first = holding("one", 40);

    assertThat(sandbox.run(job("hold " + 30 * MIB).tenant("two")).status())
        .isEqualTo(Status.OVERLOADED);
    assertThat(first).isNotDone();
  }

  @Test
  void aLongSleepGivesUpItsSlotAndKeepsItsMemory() throws InterruptedException {
    Submission call = sandbox.submit(job("count; hold 50000; sleep 1500; count").tenant("a"));

    eventually(() -> sandbox.memoryInUse("a") > 50_000 && sandbox.memoryInUse("a") < 100_000);
    assertThat(call.join().value()).isEqualTo(2);
  }

  @Test
  void callsThatTakeASleepersArraySeeNothingOfIt() {
    List<Submission> sleepers =
        Stream.generate(() -> sandbox.submit(job("count; count; sleep 300; count")))
            .limit(20)
            .toList();

    assertThat(sandbox.run(job("count")).value()).isEqualTo(1);
    assertThat(sleepers).allSatisfy(call -> assertThat(call.join().value()).isEqualTo(3));
  }

  @Test
  void aCallThatEndsInItsSleepLeavesNoSlotBehind() {
    assertThat(sandbox.run(job("count; sleep 9000").timeout(Duration.ofMillis(400))).status())
        .isEqualTo(Status.LIMIT_EXCEEDED);
    assertThat(sandbox.run(job("count")).value()).isEqualTo(1);
  }

  @Test
  void callsBeyondTheSlotsThatFitWaitForOne() {
    try (Sandbox small = Sandbox.builder().memoryBudgetBytes(6 * MIB).build()) {
      List<Submission> calls =
          Stream.generate(() -> small.submit(job("sleep 30; count"))).limit(30).toList();

      assertThat(calls).allSatisfy(call -> assertThat(call.join().value()).isEqualTo(1));
    }
  }

  @Test
  void aResultCountsUntilItsCallerHasIt() throws InterruptedException {
    Submission call =
        sandbox.submit(job("print " + "x".repeat(50_000)).tenant("a").user("slowly audited"));

    eventually(() -> sandbox.memoryInUse("a") >= 100_000 && sandbox.memoryInUse("a") < 101_000);
    auditMayEnd.complete(true);
    assertThat(call.join().heapBytes()).isBetween(100_000L, 101_000L);
    assertThat(sandbox.memoryInUse("a")).isZero();
  }

  @Test
  void whatTheApplicationHoldsForATenantSlowsOnlyThatTenant() {
    MemoryHold result = sandbox.holdMemory("slow reader", 54 * MIB);

    assertThat(sandbox.run(job("hold " + 4 * MIB).tenant("slow reader")).status())
        .isEqualTo(Status.OVERLOADED);
    assertThat(sandbox.run(job("hold " + 4 * MIB).tenant("quiet")).status()).isEqualTo(Status.OK);
    result.close();
  }

  @Test
  void aHandlerIsRefusedMemoryThatIsNotThere() {
    Binding reserve =
        Binding.function(Integer.class, (bytes, call) -> call.reserveMemory(bytes) != null);
    Function<Integer, String> reply =
        bytes ->
            sandbox
                .run(job("call {'name': 'f', 'args': [" + bytes + "]}").bind("f", reserve))
                .stdout();

    assertThat(reply.apply(MIB)).contains("true");
    assertThat(reply.apply(64 * MIB)).contains("no memory to spare");
  }

  /** An answer's last element, which notes what the tenant holds when the rest has been written. */
  public final class Gauge {
    private volatile long reading = -1;

    public int getReading() {
      reading = sandbox.memoryInUse("a");
      return 0;
    }
  }

  private Result answering(Object... parts) {
    return sandbox.run(
        job("call {'name': 'f'}").tenant("a").bind("f", Binding.function(() -> List.of(parts))));
  }

  @Test
  void anAnswerCountsWhileItIsWritten() {
    for (Object large : List.of("x".repeat(5 * MIB), new byte[4 * MIB])) {
      var gauge = new Gauge();

      assertThat(answering(large, gauge).calls().get(0).outcome()).isEqualTo(HostCall.Outcome.OK);
      assertThat(gauge.reading).isGreaterThan(2 * 5L * MIB);
    }
  }

  @Test
  void anAnswerIsWrittenNoFurtherThanThereIsRoom() {
    MemoryHold rest = sandbox.holdMemory("a", 50 * MIB);
    var gauge = new Gauge();

    assertThat(answering("x".repeat(7 * MIB), gauge).stdout())
        .contains("no memory to spare for the answer");
    assertThat(gauge.reading).isEqualTo(-1);
    rest.close();
  }
}
