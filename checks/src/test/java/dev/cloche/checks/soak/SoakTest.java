package dev.cloche.checks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.management.ManagementFactory;
import org.junit.jupiter.api.Test;

class SoakTest {
  /** It is too short for heap and metaspace to settle, so it leaves those to the command. */
  @Test
  void twentyThousandMixedCallsAreRightAndStartFewThreads() throws Exception {
    int before = ManagementFactory.getThreadMXBean().getThreadCount();
    assertThat(Soak.run(20_000))
        .allSatisfy(size -> assertThat(size.threads() - before).isLessThan(40));
  }
}
