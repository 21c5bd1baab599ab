package dev.cloche.internal.call;

import dev.cloche.GuestError;
import dev.cloche.Status;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The rows of one batch, on their way between the caller's thread and the guest's. Only a window of
 * them is in memory. The application's source and sink stay on its own thread, where they may block
 * without putting off a deadline.
 */
public final class Batch {
  private static final int WINDOW_ROWS = 2048;
  private static final int WINDOW_CHARS = 1 << 20;

  /** Two windows of text, and the rows' objects. */
  public static final long HEAP_BYTES = 4L * WINDOW_CHARS + 256L * WINDOW_ROWS;

  private static final long POLL_NANOS = 2_000_000;

  /** A row is an outcome too, since one that cannot cross has failed before the guest sees it. */
  private final Window rows = new Window();

  private final Window answers = new Window();
  private volatile boolean hasAllRows;

  /** Whether the guest has been told that no row is left. */
  private boolean isExhausted;

  private final @Nullable RowLimit rowLimit;

  public Batch(@Nullable Duration computeOfRow) {
    rowLimit = computeOfRow == null ? null : new RowLimit(computeOfRow);
  }

  /**
   * Fails the current row, if its own limit is what stopped the guest. The batch can then go on.
   */
  public boolean failsOnlyARow(Throwable end) {
    if (rowLimit == null || !rowLimit.hasThrown(end)) {
      return false;
    }
    rowLimit.setInRow(false);
    answers.add(rowLimit.outcome());
    return true;
  }

  /** Feeds a call and passes its answers on, until it ends. Runs on the caller's thread. */
  public void pump(Call call, Iterator<?> source, Consumer<Outcome> sink) {
    boolean hasEnded;
    do {
      if (Thread.currentThread().isInterrupted()) {
        call.stop(Halt.cancelled());
      }
      hasEnded = call.report().isDone();
      for (Outcome answer = answers.poll(); answer != null; answer = answers.poll()) {
        sink.accept(answer);
      }
      if (hasAllRows || rows.isFull()) {
        call.meter().wakeSleeper();
        pause(call);
      } else if (!hasEnded) {
        feed(source, call.job());
        call.meter().wakeSleeper();
      }
    } while (!hasEnded);
  }

  /** Takes the last row's answer, and waits for the next row. Runs on the guest's thread. */
  public @Nullable String next(@Nullable Outcome answer, Meter meter) {
    if (answer != null) {
      answers.add(answer);
    }
    String row = awaitRow(meter);
    if (rowLimit != null) {
      meter.limitRows(rowLimit);
      rowLimit.setInRow(row != null);
    }
    return row;
  }

  private @Nullable String awaitRow(Meter meter) {
    while (true) {
      if (!canGoOn()) {
        meter.await(this::canGoOn, Long.MAX_VALUE);
      }
      Outcome row = rows.poll();
      if (row == null) {
        isExhausted = true;
        return null;
      }
      if (row.status() == Status.OK) {
        return row.value().text();
      }
      answers.add(row);
    }
  }

  /** A batch is ok only if every row has had its turn, which an exit with code 0 prevents. */
  public Outcome checked(Outcome ending) {
    if (isExhausted || ending.status() != Status.OK) {
      return ending;
    }
    return Outcome.failed(
        GuestError.of("Exit", "The program exited in the middle of the batch. Return or throw."));
  }

  private boolean canGoOn() {
    return !answers.isFull() && (hasAllRows || !rows.isEmpty());
  }

  private void feed(Iterator<?> source, JobSpec job) {
    if (!source.hasNext()) {
      hasAllRows = true;
      return;
    }
    Object row = source.next();
    try {
      rows.add(Outcome.ok(Value.of(row, job.limits().valueBytes(), job.mapping()::toPlain)));
    } catch (ValueException e) {
      rows.add(Outcome.failed(GuestError.of("ValueError", "The row " + e.getMessage() + ".")));
    }
  }

  private static void pause(Call call) {
    try {
      call.report().get(POLL_NANOS, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } catch (ExecutionException | TimeoutException e) {
      // The caller learns how the call ended when it awaits it.
    }
  }

  /** A queue for one producer and one consumer. */
  private static final class Window {
    private final Queue<Outcome> items = new ConcurrentLinkedQueue<>();
    private final AtomicLong chars = new AtomicLong();

    void add(Outcome item) {
      chars.addAndGet(weightOf(item));
      items.add(item);
    }

    @Nullable Outcome poll() {
      Outcome item = items.poll();
      if (item != null) {
        chars.addAndGet(-weightOf(item));
      }
      return item;
    }

    boolean isEmpty() {
      return items.isEmpty();
    }

    boolean isFull() {
      return chars.get() >= WINDOW_CHARS;
    }

    private static long weightOf(Outcome item) {
      GuestError error = item.error();
      int errorChars =
          error == null ? 0 : error.message().length() + String.valueOf(error.stack()).length();
      return (long) WINDOW_CHARS / WINDOW_ROWS + item.value().text().length() + errorChars;
    }
  }
}
