package dev.cloche.javascript;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.InvalidJobException;
import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.SandboxFullException;
import dev.cloche.Status;
import dev.cloche.Submission;
import java.io.ByteArrayOutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SandboxTest {
  private static final Job SPIN = Job.javascript("console.log('spinning'); for (;;) {}");

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder().parallelism(1).quotas(Quotas.defaults().maxQueuedCalls(200)).build();

  @Test
  void callsAtOnceEachGetTheirOwnResult() {
    Job job = Job.javascript("await new Promise((done) => setTimeout(done, input % 3)); input * 2");
    List<Submission> calls =
        IntStream.range(0, 100).mapToObj(n -> sandbox.submit(job.input(n))).toList();
    IntStream.range(0, 100).forEach(n -> assertThat(calls.get(n).join().value()).isEqualTo(2 * n));
    assertThat(calls.get(0).join().id()).isEqualTo(calls.get(0).id());
  }

  @Test
  void stoppingKeepsTheOutputSoFar() {
    Submission call = started(SPIN);
    call.stop();
    assertThat(call.join().status()).isEqualTo(Status.CANCELLED);
    assertThat(call.join().stdout()).isEqualTo("spinning\n");
  }

  @Test
  void cancellingFreesTheThread() {
    // More than a tenant may have running at once.
    for (int i = 0; i < 40; i++) {
      assertThat(started(SPIN).cancel(true)).isTrue();
    }
    assertThat(sandbox.run(Job.javascript("1")).value()).isEqualTo(1);
  }

  @Test
  void aCallThatWaitsForATimerCanBeStopped() {
    Submission call = started(Job.javascript("setTimeout(() => {}, 1e6); console.log()"));
    call.stop();
    assertThat(call.join().status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void anInterruptCancelsABlockingCall() {
    Thread caller = Thread.currentThread();
    Result result = sandbox.run(SPIN.onStdout(text -> caller.interrupt()));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.status()).isEqualTo(Status.CANCELLED);
  }

  @Test
  void aFullQueueRefusesAndItsCallsStillMeetTheirDeadlines() {
    assertThat(IntStream.range(0, 32).mapToObj(i -> started(SPIN))).noneMatch(Submission::isDone);
    Submission queued = sandbox.submit(SPIN.timeout(Duration.ofMillis(100)));
    assertThat(queued.join().error().orElseThrow().limit()).isEqualTo(Limit.TIMEOUT);
    assertThat(queued.join().usage().fuel()).isZero();

    assertThatThrownBy(() -> IntStream.range(0, 201).forEach(i -> sandbox.submit(SPIN).id()))
        .isInstanceOf(SandboxFullException.class);
    assertThat(sandbox.run(Job.javascript("'served'").tenant("another")).value())
        .isEqualTo("served");
  }

  @Test
  void listenersGetWholeCharactersInOrder() {
    List<String> heard = new ArrayList<>();
    String code =
        "for (const byte of [0xc3, 0xa9]) process.stdout.write(Uint8Array.of(byte)); console.error('e'); process.stdout.write(Uint8Array.of(0xc3))";
    Result result =
        sandbox.run(
            Job.javascript(code).onStdout(heard::add).onStderr(text -> heard.add("!" + text)));
    assertThat(heard).containsExactly("é", "!e\n", "\uFFFD");
    assertThat(result.stdout()).isEqualTo("é\uFFFD");
  }

  @Test
  void aListenersExceptionEndsTheCallAndReachesTheCaller() {
    var failure = new IllegalStateException("mine");
    assertThatThrownBy(
            () ->
                sandbox.run(
                    SPIN.onStdout(
                        text -> {
                          throw failure;
                        })))
        .isSameAs(failure);
  }

  @Test
  void aSlowListenerCannotMakeALateCallOk() {
    Job job = Job.javascript("console.log(1)").timeout(Duration.ofMillis(300));
    Result result =
        sandbox.run(
            job.onStdout(
                text ->
                    new CompletableFuture<Integer>()
                        .completeOnTimeout(0, 400, TimeUnit.MILLISECONDS)
                        .join()));
    assertThat(result.error().orElseThrow().limit()).isEqualTo(Limit.TIMEOUT);
  }

  @Test
  void aStreamGetsTheExactBytes() {
    var bytes = new ByteArrayOutputStream();
    sandbox.run(Job.javascript("process.stdout.write(Uint8Array.of(0, 255))").stdout(bytes));
    assertThat(bytes.toByteArray()).containsExactly(0, 255);
  }

  @Test
  void aCallbackMayUseTheSandbox() {
    var chained =
        sandbox
            .submit(Job.javascript("20"))
            .thenApply(first -> sandbox.run(Job.javascript("input + 1").input(first.value())));
    assertThat(chained.join().value()).isEqualTo(21);
  }

  @Test
  void closingCancelsCallsAndLeavesNoThread() {
    List<Submission> calls =
        List.of(started(SPIN), started(Job.javascript("setTimeout(() => {}, 1e6); console.log()")));
    sandbox.close();
    calls.forEach(call -> assertThat(call.getNow(null).status()).isEqualTo(Status.CANCELLED));
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().matches("cloche-(guest|alarms)"));
    assertThatThrownBy(() -> sandbox.run(SPIN)).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void aBadJobIsRefusedByItsField() {
    assertRefused(() -> sandbox.run(Job.of("cobol", "")), "language");
    assertRefused(() -> sandbox.run(Job.javascript("'\ud83d'")), "code");
    assertRefused(() -> sandbox.run(Job.javascript(" ".repeat(17 << 20))), "code");
    assertRefused(
        () -> sandbox.run(SPIN.limits(Limits.defaults().memoryBytes(1 << 20))),
        "limits.memoryBytes");
    assertRefused(() -> SPIN.timeout(Duration.ZERO), "limits.timeoutMs");
    assertRefused(() -> SPIN.env("A=B", ""), "env");
    assertRefused(() -> SPIN.tenant(" "), "tenant");
    assertRefused(() -> SPIN.inputJson("1 2"), "input");
  }

  private static void assertRefused(Supplier<?> attempt, String field) {
    assertThatThrownBy(attempt::get)
        .isInstanceOfSatisfying(
            InvalidJobException.class, refusal -> assertThat(refusal.field()).isEqualTo(field));
  }

  private Submission started(Job job) {
    var printed = new CompletableFuture<String>();
    Submission call = sandbox.submit(job.onStdout(printed::complete));
    printed.join();
    return call;
  }
}
