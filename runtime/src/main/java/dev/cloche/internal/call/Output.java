package dev.cloche.internal.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Limit;
import dev.cloche.internal.job.JobSpec;
import dev.cloche.internal.job.OutputListener;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A call's standard output and error. Past their shared cap, what is kept is an exact prefix. */
public final class Output {
  private static final byte[] EMPTY = {};
  private static final int LATEST_BYTES = 64 * 1024;

  /** The buffer, and the string of up to two bytes a character that it becomes. */
  private static final long HEAP_PER_BYTE = 3;

  private final Meter meter;
  private final long cap;
  private final boolean keepsLatest;
  private final Channel stdout;
  private final Channel stderr;
  private @Nullable Throwable listenerFailure;

  /** Is notified of each change to the latest output. */
  private final Object news = new Object();

  private volatile boolean isClosed;

  /** With {@code keepsLatest} there is no cap: old output is dropped, and any thread may read. */
  public Output(JobSpec job, Meter meter, boolean keepsLatest) {
    this.keepsLatest = keepsLatest;
    this.meter = meter;
    cap = keepsLatest ? Integer.MAX_VALUE : job.limits().outputBytes();
    stdout = new Channel(job.listeners().stdout());
    stderr = new Channel(job.listeners().stderr());
  }

  public void writeStdout(ByteBuffer bytes) {
    write(stdout, bytes);
  }

  public void writeStderr(ByteBuffer bytes) {
    write(stderr, bytes);
  }

  /** Tells the listeners of any unfinished character. */
  public void close() {
    stdout.notifyListener(true);
    stderr.notifyListener(true);
    isClosed = true;
    announce();
  }

  public String stdout() {
    return stdout.text();
  }

  public String stderr() {
    return stderr.text();
  }

  /** Starts to read the latest output, from the oldest that is kept. */
  public Follower follow() {
    return new Follower();
  }

  /** Adds to a report what the listeners did, and whether the call took input for good. */
  public Ending ending(Report report, boolean hasConsumedInput) {
    return new Ending(
        report, listenerFailure, hasConsumedInput || stdout.streamed > 0 || stderr.streamed > 0);
  }

  private void write(Channel channel, ByteBuffer bytes) {
    int accepted = (int) Math.min(bytes.remaining(), cap - stdout.size - stderr.size);
    channel.append(bytes, accepted);
    announce();
    channel.notifyListener(false);
    if (listenerFailure != null) {
      throw Halt.cancelled();
    }
    if (bytes.hasRemaining()) {
      throw Halt.limit(
          Limit.OUTPUT,
          "The program printed more than " + Units.bytes(cap) + ". Print less, or a summary.");
    }
  }

  private void announce() {
    if (keepsLatest) {
      synchronized (news) {
        news.notifyAll();
      }
    }
  }

  /** One reader's place in the latest output. It skips what was dropped before it came back. */
  public final class Follower {
    private long stdoutPosition;
    private long stderrPosition;

    /**
     * Hands on what is new, having waited for some if there is none.
     *
     * @return false if there will be no more
     */
    public boolean take(Duration patience, Consumer<String> onStdout, Consumer<String> onStderr)
        throws InterruptedException {
      long end = System.nanoTime() + TimeUnit.NANOSECONDS.convert(patience);
      var freshStdout = new StringBuilder();
      var freshStderr = new StringBuilder();
      boolean isLast;
      synchronized (news) {
        while (true) {
          isLast = isClosed;
          stdoutPosition = stdout.copySince(stdoutPosition, freshStdout, isLast);
          stderrPosition = stderr.copySince(stderrPosition, freshStderr, isLast);
          long left = end - System.nanoTime();
          if (isLast || left <= 0 || !freshStdout.isEmpty() || !freshStderr.isEmpty()) {
            break;
          }
          TimeUnit.NANOSECONDS.timedWait(news, left);
        }
      }
      if (!freshStdout.isEmpty()) {
        onStdout.accept(freshStdout.toString());
      }
      if (!freshStderr.isEmpty()) {
        onStderr.accept(freshStderr.toString());
      }
      return !isLast;
    }
  }

  private final class Channel {
    private final @Nullable OutputListener listener;
    private byte[] buffer = EMPTY;
    private int size;
    private long droppedBytes;

    /** How much the listener has taken. */
    private int streamed;

    Channel(@Nullable OutputListener listener) {
      this.listener = listener;
    }

    synchronized void append(ByteBuffer bytes, int length) {
      if (keepsLatest && size > 2 * LATEST_BYTES) {
        int dropped = size - LATEST_BYTES;
        System.arraycopy(buffer, dropped, buffer, 0, LATEST_BYTES);
        size = LATEST_BYTES;
        droppedBytes += dropped;
        streamed = Math.max(0, streamed - dropped);
      }
      if (size + length > buffer.length) {
        int capacity = (int) Math.min(cap, Math.max(128, 2L * (size + length)));
        meter.reserveHeap(HEAP_PER_BYTE * (capacity - buffer.length));
        buffer = Arrays.copyOf(buffer, capacity);
      }
      bytes.get(buffer, size, length);
      size += length;
    }

    synchronized String text() {
      int from = keepsLatest ? Math.max(0, size - LATEST_BYTES) : 0;
      return new String(buffer, from, size - from, UTF_8);
    }

    /** Returns the position after the last whole character. */
    synchronized long copySince(long position, StringBuilder text, boolean atEnd) {
      int from = (int) Math.max(0, position - droppedBytes);
      var fresh = ByteBuffer.wrap(buffer, from, size - from);
      text.append(OutputListener.wholeCharactersOf(fresh, atEnd));
      return droppedBytes + fresh.position();
    }

    void notifyListener(boolean atEnd) {
      if (listener == null || streamed == size || listenerFailure != null) {
        return;
      }
      var fresh = ByteBuffer.wrap(buffer, streamed, size - streamed);
      meter.offProcessor(
          () -> {
            try {
              listener.take(fresh, atEnd);
            } catch (IOException e) {
              listenerFailure = new UncheckedIOException(e);
            } catch (RuntimeException | Error e) {
              listenerFailure = e;
            }
          });
      streamed = fresh.position();
    }
  }
}
