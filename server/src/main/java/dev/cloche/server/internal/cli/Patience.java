package dev.cloche.server.internal.cli;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Tells a person that slow work is going on, so that it is not taken for a hang. */
record Patience(PrintStream err, Duration interval) {
  Patience(Terminal terminal) {
    this(terminal.err(), Duration.ofSeconds(5));
  }

  /** Does the work, and prints a line for each interval that it takes. */
  @CanIgnoreReturnValue
  <T> T during(String doing, Supplier<T> work) {
    long start = System.nanoTime();
    var timer = new Timer("cloche-progress", true);
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
            err.println(doing + "… " + seconds + " s");
          }
        },
        interval.toMillis(),
        interval.toMillis());
    try {
      return work.get();
    } finally {
      timer.cancel();
    }
  }
}
