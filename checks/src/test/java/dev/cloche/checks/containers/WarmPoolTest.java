package dev.cloche.checks.containers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cloche.Job;
import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.Need;
import dev.cloche.Sandbox;
import java.util.List;
import org.junit.jupiter.api.Test;

class WarmPoolTest extends WithEngine {
  private static List<String> containersNow() throws Exception {
    return leftovers().lines().toList();
  }

  @Test
  void aContainerThatWasWaitingServesOneJobAndIsReplaced() throws Exception {
    try (Sandbox warm = granting(containers().warm(1)).build()) {
      for (int job = 0; job < 2; job++) {
        eventually(() -> containersNow().size() == 1);
        List<String> waiting = containersNow();

        assertThat(
                stdoutOf(warm.run(Job.shell("ls /work /tmp | grep -c left; touch left /tmp/left"))))
            .isEqualTo("0\n");

        eventually(() -> containersNow().size() == 1 && !containersNow().equals(waiting));
      }
    }
  }

  @Test
  void aJobWithOtherLimitsGetsItsOwnAndThePoolFollows() throws Exception {
    Job hungry =
        Job.python("b'x' * (100 << 20)")
            .needs(Need.PROCESSES)
            .limits(Limits.defaults().memoryBytes(64 << 20));
    try (Sandbox warm = granting(containers().warm(1)).build()) {
      for (int job = 0; job < 2; job++) {
        assertThat(warm.run(hungry).error().orElseThrow().limit()).isEqualTo(Limit.MEMORY);
      }
      eventually(() -> containersNow().size() == 1);
    }
  }

  @Test
  void aJobThatKillsTheWaitingShellsIsStillCollected() {
    try (Sandbox warm = granting(containers().warm(1)).build()) {
      Job job =
          Job.shell(
              "for p in /proc/[0-9]*; do grep -qs 'read -r [n]' $p/cmdline && kill -9 ${p#/proc/}; done; touch made");

      assertThat(warm.run(job).files()).containsOnlyKeys("made");
    }
  }

  @Test
  void aWaitingContainerThatHasDiedIsPassedOver() throws Exception {
    try (Sandbox warm = granting(containers().warm(1)).build()) {
      eventually(() -> containersNow().size() == 1);
      Thread.sleep(1000);
      kill(containersNow().get(0));
      eventually(() -> containersNow().isEmpty());

      assertThat(stdoutOf(warm.run(Job.shell("echo ran")))).isEqualTo("ran\n");
    }
  }
}
