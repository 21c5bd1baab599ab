package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.ContainerException;
import dev.cloche.spi.support.Units;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A command in a container, as the stream of its standard output. Closing it does not kill it. */
final class Exec extends InputStream {
  private static final int MAX_COMPLAINT_BYTES = 1000;
  private static final long MAX_BACKLOG_BYTES = 32 << 20;

  /** How long what a command has left running is waited for. */
  private static final long STRAGGLING_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final Shell shell;
  private final Trailer.Finder stdoutEnd;
  private final Trailer.Finder stderrEnd;
  private final boolean lingers;
  private final ByteArrayOutputStream complaint = new ByteArrayOutputStream();
  private Consumer<ByteBuffer> stderr = this::noteComplaint;
  private Runnable checkpoint = () -> {};
  private ByteBuffer unread = ByteBuffer.allocate(0);
  private long straggledNanos;
  private boolean hasEnded;
  private volatile long activeNanos = System.nanoTime();

  Exec(Shell shell, Trailer trailer, boolean lingers) {
    this.shell = shell;
    this.lingers = lingers;
    stdoutEnd = trailer.finder();
    stderrEnd = trailer.finder();
  }

  static Runnable deadline(Duration patience) {
    long start = System.nanoTime();
    return () -> checkWait(start, patience);
  }

  static ContainerException interrupted() {
    return new ContainerException(
        ContainerException.Reason.REFUSED, "The calling thread was interrupted.");
  }

  /** Has every wait run a check, which may throw. */
  Exec checkingWith(Runnable check) {
    checkpoint = check;
    return this;
  }

  /** Gives up once it has neither read nor written for so long. */
  Exec silentForAtMost(Duration patience) {
    return checkingWith(() -> checkWait(activeNanos, patience));
  }

  /** The command sees no end of this, until the connection is closed. */
  Exec reading(InputStream stdin) {
    shell.send(
        new FilterInputStream(stdin) {
          @Override
          public int read(byte[] target, int from, int length) throws IOException {
            activeNanos = System.nanoTime();
            return super.read(target, from, length);
          }
        });
    return this;
  }

  /** Reads ahead of a slow caller. Two seconds after a process ends, Docker drops the rest. */
  Exec expecting(long bytes) {
    shell.widen(2 * Math.min(bytes, MAX_BACKLOG_BYTES));
    return this;
  }

  Exec sendingStderrTo(Consumer<ByteBuffer> sink) {
    stderr = sink;
    return this;
  }

  /** The start of its standard error, unless that goes elsewhere. */
  String complaint() {
    return complaint.toString(UTF_8).strip();
  }

  /** Passes the rest of standard output on, and returns the exit code. */
  int finish(Consumer<ByteBuffer> stdout) {
    while (fill()) {
      stdout.accept(unread);
      unread.position(unread.limit());
    }
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    return stdoutEnd.code().orElseGet(this::exitCodeWithoutTrailer);
  }

  @Override
  public int read(byte[] target, int from, int length) {
    if (length > 0 && !fill()) {
      return -1;
    }
    int count = Math.min(length, unread.remaining());
    unread.get(target, from, count);
    return count;
  }

  @Override
  public int read() {
    return fill() ? unread.get() & 0xFF : -1;
  }

  @Override
  public void close() {
    shell.close();
  }

  /** Its shell was killed, or the connection was cut. */
  private int exitCodeWithoutTrailer() {
    long start = System.nanoTime();
    OptionalInt code = shell.exitCode();
    while (code.isEmpty() && System.nanoTime() - start < 2 * STRAGGLING_NANOS) {
      checkpoint.run();
      LockSupport.parkNanos(2_000_000);
      code = shell.exitCode();
    }
    if (code.orElse(0) == 0) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "The connection to the container was cut, and its output with it.");
    }
    return code.getAsInt();
  }

  private boolean fill() {
    activeNanos = System.nanoTime();
    while (!unread.hasRemaining() && !hasEnded) {
      checkpoint.run();
      ByteBuffer frame = nextFrame();
      if (frame == null) {
        hasEnded = true;
        stderr.accept(stderrEnd.rest());
        unread = stdoutEnd.rest();
      } else if (frame.hasRemaining() && frame.get() == 1) {
        stderr.accept(stderrEnd.filter(frame));
      } else {
        unread = stdoutEnd.filter(frame);
      }
    }
    return unread.hasRemaining();
  }

  private @Nullable ByteBuffer nextFrame() {
    boolean hasExited = stdoutEnd.code().isPresent() && stderrEnd.code().isPresent();
    if (hasExited && (lingers || straggledNanos > STRAGGLING_NANOS)) {
      return null;
    }
    long start = System.nanoTime();
    ByteBuffer frame = shell.nextFrame();
    straggledNanos += hasExited ? System.nanoTime() - start : 0;
    return frame;
  }

  private void noteComplaint(ByteBuffer bytes) {
    byte[] kept = new byte[Math.min(bytes.remaining(), MAX_COMPLAINT_BYTES - complaint.size())];
    bytes.get(kept);
    complaint.writeBytes(kept);
  }

  private static void checkWait(long sinceNanos, Duration patience) {
    if (System.nanoTime() - sinceNanos > patience.toNanos()) {
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "The container did not answer in " + Units.time(patience) + ".");
    }
  }
}
