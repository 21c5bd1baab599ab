package dev.cloche;

import static dev.cloche.Puppet.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class SubmissionTest {
  private final BlockingQueue<AuditRecord> records = new LinkedBlockingQueue<>();

  @AutoClose
  private final Sandbox sandbox =
      Sandbox.builder()
          .audit(records::add)
          .containers(new PaperBackend())
          .quotas(Quotas.defaults().maxContainers(1))
          .build();

  @ParameterizedTest
  @ValueSource(strings = {"spin", "sleep 99999", "await 99999"})
  void aTimeoutStopsTheGuest(String code) throws InterruptedException {
    var timed = sandbox.submit(job(code)).orTimeout(20, TimeUnit.MILLISECONDS);

    assertThatThrownBy(timed::join).hasCauseInstanceOf(TimeoutException.class);
    assertThat(records.take().status()).hasValue(Status.CANCELLED);
  }

  @Test
  void soDoesAStandInResult() throws InterruptedException {
    var timed =
        sandbox.submit(job("spin")).completeOnTimeout(Result.of("late"), 20, TimeUnit.MILLISECONDS);

    assertThat(timed.join().value()).isEqualTo("late");
    assertThat(records.take().status()).hasValue(Status.CANCELLED);
  }

  @Test
  void aBackgroundProcessOutlivesAWaitForIt() {
    BackgroundProcess process = sandbox.workspace().open().start(Job.shell("hang"));
    for (int wait = 0; wait < 2; wait++) {
      assertThatThrownBy(process.result().orTimeout(50, TimeUnit.MILLISECONDS)::join)
          .hasCauseInstanceOf(TimeoutException.class);
    }
    assertThat(process.ending()).isEmpty();
  }
}
