package dev.cloche;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.BooleanSupplier;

final class Waits {
  private Waits() {}

  static void eventually(BooleanSupplier condition) throws InterruptedException {
    for (int tries = 0; !condition.getAsBoolean(); tries++) {
      assertThat(tries).as("tries").isLessThan(2000);
      Thread.sleep(5);
    }
  }
}
