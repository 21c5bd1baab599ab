package dev.cloche.internal.schedule;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.Quotas;
import dev.cloche.SandboxFullException;
import dev.cloche.internal.binding.HandlerThreads;
import dev.cloche.spi.support.ThreadMaker;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class ThreadShortageTest {
  private volatile boolean isShort;

  private final ThreadMaker maker =
      (name, stackBytes, work) ->
          new Thread(work) {
            @Override
            public synchronized void start() {
              if (isShort) {
                throw new OutOfMemoryError("unable to create native thread");
              }
              super.start();
            }
          };

  private record Errand(CompletableFuture<Boolean> mayEnd, CompletableFuture<Boolean> ended)
      implements Task {
    static Errand until(CompletableFuture<Boolean> mayEnd) {
      return new Errand(mayEnd, new CompletableFuture<>());
    }

    @Override
    public String tenant() {
      return "a";
    }

    @Override
    public Quotas quotas() {
      return Quotas.defaults();
    }

    @Override
    public void run(Turn turn) {
      ended.complete(mayEnd.join());
    }

    @Override
    public boolean runsCallbacks() {
      return false;
    }

    @Override
    public boolean isNested() {
      return false;
    }
  }

  @Test
  void onlyTheCallThatFindsNoThreadIsRefused() {
    var scheduler = new Scheduler(4, maker);
    Errand running = Errand.until(new CompletableFuture<>());
    Errand refused = Errand.until(CompletableFuture.completedFuture(true));
    Errand waking = Errand.until(CompletableFuture.completedFuture(true));
    scheduler.admit(running);

    isShort = true;
    assertThatThrownBy(() -> scheduler.admit(refused)).isInstanceOf(SandboxFullException.class);
    scheduler.resume(waking);
    isShort = false;

    assertThat(waking.ended().join()).isTrue();
    running.mayEnd().complete(true);
    scheduler.drain();
    assertThat(running.ended()).isDone();
    assertThat(refused.ended()).isNotDone();
  }

  @Test
  void aHandlerThatFindsNoThreadNeverRunsAndTheNextDoes() {
    // A pool on JDK 25 does not call a thread's own start(), so the shortage must come sooner.
    var handlers =
        new HandlerThreads(
            (name, stackBytes, work) -> {
              if (isShort) {
                throw new OutOfMemoryError("unable to create native thread");
              }
              return new Thread(work);
            });
    var ran = new CompletableFuture<String>();

    isShort = true;
    assertThat(handlers.execute("a", () -> ran.complete("refused"))).isFalse();
    isShort = false;
    assertThat(handlers.execute("a", () -> ran.complete("next"))).isTrue();

    assertThat(ran.join()).isEqualTo("next");
    handlers.close();
  }
}
