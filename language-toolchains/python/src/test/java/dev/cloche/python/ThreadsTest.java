package dev.cloche.python;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Binding;
import dev.cloche.Limits;
import dev.cloche.Result;
import dev.cloche.Session;
import dev.cloche.Status;
import java.util.List;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsTest extends WithSandbox {
  private static final String IMPORTS =
      "import queue, threading, time¶from concurrent.futures import ThreadPoolExecutor¶";

  @Test
  void hostCallsOverlap() {
    var allFour = new CyclicBarrier(4);
    Binding meet =
        Binding.function(
            Integer.class,
            n -> {
              try {
                allFour.await(30, TimeUnit.SECONDS);
                return n * 2;
              } catch (Exception e) {
                throw new IllegalStateException(e);
              }
            });

    Result result =
        sandbox.run(
            job(IMPORTS + "list(ThreadPoolExecutor(4).map(meet, range(4)))").bind("meet", meet));

    assertThat(result.value()).isEqualTo(List.of(0, 2, 4, 6));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "lock = threading.Lock(); lock.acquire(); lock.acquire()",
        "queue.Queue().get()",
        "t = threading.Thread(target=threading.Event().wait); t.start(); t.join()",
        "threading.Thread(target=queue.SimpleQueue().get).start()"
      })
  void aDeadlockIsAnErrorThatSaysSo(String code) {
    assertThat(errorOf(IMPORTS + code).message()).startsWith("Deadlock");
  }

  @Test
  void aLimitThatAThreadReachesEndsTheCallAndEveryThread() {
    String code =
        "for _ in range(5): threading.Thread(target=time.sleep, args=[99]).start()¶threading.Thread(target=lambda: any(iter(int, 1))).start()";

    Result result = sandbox.run(job(IMPORTS + code).limits(Limits.defaults().fuel(50_000_000)));

    assertThat(result.status()).isEqualTo(Status.LIMIT_EXCEEDED);
    assertThat(Thread.getAllStackTraces().keySet())
        .noneMatch(thread -> thread.getName().startsWith("cloche-guest-thread"));
    assertThat(run(IMPORTS + "threading.active_count()").value()).isEqualTo(1);
  }

  @Test
  void aCallHasOnlySoManyThreads() {
    String code =
        """
        try:
            while True: threading.Thread(target=time.sleep, args=[99], daemon=True).start()
        except RuntimeError as error:
            print(threading.active_count() - 1, error)
        """;

    assertThat(run(IMPORTS + code).stdout()).startsWith("128 can't start new thread");
  }

  @Test
  void aSessionsPoolWorksInLaterCallsAndForks() {
    try (Session session = sandbox.session("python").open()) {
      session.run(job(IMPORTS + "pool = ThreadPoolExecutor(2)¶first = pool.submit(abs, -1)"));
      try (Session fork = session.fork()) {
        assertThat(fork.run("[first.result(), pool.submit(abs, -2).result()]").value())
            .isEqualTo(List.of(1, 2));
      }
    }
  }

  @Test
  void threadsThatPollALockDoNotStarveOthers() {
    String code =
        """
     jobs, done = queue.Queue(), []
     def poll():
         while len(done) < 200:
             try: done.append(jobs.get_nowait())
             except queue.Empty: pass
     for _ in range(6): threading.Thread(target=poll).start()
     for n in range(200): jobs.put(n)
     """;

    assertThat(run(IMPORTS + code).status()).isEqualTo(Status.OK);
  }
}
