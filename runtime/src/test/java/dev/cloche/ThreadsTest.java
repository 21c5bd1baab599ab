package dev.cloche;

import static dev.cloche.Puppet.job;
import static dev.cloche.Waits.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ThreadsTest {
  @Test
  void aListenerThatBlocksHoldsABoundedNumberOfThreadsAndNoOtherTenant()
      throws InterruptedException {
    var mayEnd = new CompletableFuture<Boolean>();
    Set<Thread> blocked = ConcurrentHashMap.newKeySet();
    AuditListener blocking =
        record -> {
          if (record.tenant().equals("a") && !mayEnd.isDone()) {
            blocked.add(Thread.currentThread());
            mayEnd.join();
          }
        };
    try (Sandbox sandbox =
        Sandbox.builder().quotas(Quotas.defaults().maxRunningCalls(2)).audit(blocking).build()) {
      List<Submission> calls =
          Stream.generate(() -> sandbox.submit(job("count").tenant("a"))).limit(1200).toList();
      eventually(() -> blocked.size() >= 32);
      calls.subList(600, 1200).forEach(Submission::stop);
      Result other = sandbox.run(job("sleep 100; count").tenant("b"));
      int threads = blocked.size();
      mayEnd.complete(true);

      assertThat(other.value()).isEqualTo(1);
      assertThat(threads).isLessThanOrEqualTo(34);
      assertThat(calls.stream().filter(call -> call.join().isOk())).hasSize(600);
    }
  }

  @Test
  void aListenerThatBlocksBoundsContainersThreadsToo() throws InterruptedException {
    var mayEnd = new CompletableFuture<Boolean>();
    var blocked = new AtomicInteger();
    AuditListener blocking =
        record ->
            record
                .tier()
                .ifPresent(
                    tier -> {
                      blocked.incrementAndGet();
                      mayEnd.join();
                    });
    try (Sandbox sandbox =
        Sandbox.builder()
            .containers(new PaperBackend())
            .quotas(Quotas.defaults().maxContainers(1))
            .audit(blocking)
            .build()) {
      Job job = job("count").needs(Need.PROCESSES);
      List<Submission> calls = new ArrayList<>();
      while (calls.size() < 32) {
        calls.add(sandbox.submit(job));
        eventually(() -> blocked.get() == calls.size());
      }

      assertThatThrownBy(() -> sandbox.run(job))
          .hasMessageContaining("callbacks have not returned");
      mayEnd.complete(true);
    }
  }

  @Test
  void callbacksMayWaitForCallsOfTheirOwn() {
    try (Sandbox sandbox = Sandbox.create()) {
      var results =
          Stream.generate(
                  () ->
                      sandbox
                          .submit(job("await 50"))
                          .thenApply(first -> sandbox.run(job("await 20; count"))))
              .limit(200)
              .toList();

      assertThat(results).allSatisfy(result -> assertThat(result.join().value()).isEqualTo(1));
    }
  }

  @Test
  void timeOffTheProcessorIsNotCompute() {
    try (Sandbox sandbox = Sandbox.create()) {
      Limits limits = Limits.defaults().compute(Duration.ofMillis(200));
      Result dozed = sandbox.run(job("doze 400; count").limits(limits));

      assertThat(dozed.value()).isEqualTo(1);
      assertThat(dozed.usage().compute()).isLessThan(Duration.ofMillis(200));
      assertThat(sandbox.run(job("spin").limits(limits)).error().orElseThrow().limit())
          .isEqualTo(Limit.COMPUTE);
    }
  }

  @Test
  void theApplicationsCodeRunsWithItsClassLoaderWhicheverThreadCalls() {
    ClassLoader usual = Thread.currentThread().getContextClassLoader();
    ClassLoader application = new ClassLoader(usual) {};
    List<ClassLoader> seen = new CopyOnWriteArrayList<>();
    Runnable note = () -> seen.add(Thread.currentThread().getContextClassLoader());
    Thread.currentThread().setContextClassLoader(application);
    try (Sandbox sandbox = Sandbox.builder().audit(record -> note.run()).build()) {
      // As on a thread of the common pool.
      Thread.currentThread().setContextClassLoader(usual);
      sandbox.run(
          job("call {'name': 'f'}")
              .bind(
                  "f",
                  Binding.function(
                      () -> {
                        note.run();
                        return 1;
                      }))
              .onStdout(text -> note.run()));
    } finally {
      Thread.currentThread().setContextClassLoader(usual);
    }

    assertThat(seen).hasSize(3).containsOnly(application);
  }
}
