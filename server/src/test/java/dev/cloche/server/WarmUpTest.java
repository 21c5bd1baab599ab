package dev.cloche.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cloche.AuditRecord;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.spi.language.Language;
import java.time.Duration;
import java.util.List;
import java.util.ServiceLoader;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class WarmUpTest {
  @Test
  void itRunsEverySampleAndLeavesNoRecord() {
    List<AuditRecord> records = new CopyOnWriteArrayList<>();
    try (Sandbox sandbox = Sandbox.builder().audit(records::add).build()) {
      sandbox.warmUp(Duration.ofSeconds(1));
      assertThat(records).isEmpty();
      for (Language language : ServiceLoader.load(Language.class)) {
        if (language instanceof Language.Interpreted interpreted) {
          assertThat(interpreted.samples())
              .isNotEmpty()
              .allSatisfy(
                  sample ->
                      assertThat(sandbox.run(Job.of(language.name(), sample)).error()).isEmpty());
        }
      }
    }
  }

  @Test
  void itEndsOnAnInterruptAndRefusesABadTimeOrAClosedSandbox() {
    Sandbox sandbox = Sandbox.create();
    Thread.currentThread().interrupt();
    sandbox.warmUp(Duration.ofDays(1));
    assertThat(Thread.interrupted()).isTrue();
    assertThatThrownBy(() -> sandbox.warmUp(Duration.ofSeconds(-1)))
        .isInstanceOf(IllegalArgumentException.class);
    sandbox.close();
    assertThatThrownBy(() -> sandbox.warmUp(Duration.ZERO))
        .isInstanceOf(IllegalStateException.class);
  }
}
