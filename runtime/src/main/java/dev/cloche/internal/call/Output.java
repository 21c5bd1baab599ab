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
import java.util.Arrays;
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
  }

  public String stdout() {
    return stdout.text();
  }

  public String stderr() {
    return stderr.text();
  }

  /** Adds to a report what the listeners did, and whether the call took input for good. */
  public Ending ending(Report report, boolean hasConsumedInput) {
    return new Ending(
        report, listenerFailure, hasConsumedInput || stdout.streamed > 0 || stderr.streamed > 0);
  }

  private void write(Channel channel, ByteBuffer bytes) {
    int accepted = (int) Math.min(bytes.remaining(), cap - stdout.size - stderr.size);
    channel.append(bytes, accepted);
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

  private final class Channel {
    private final @Nullable OutputListener listener;
    private byte[] buffer = EMPTY;
    private int size;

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
