package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.containers.spi.Box;
import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A process that waits to be told what to become. So it can be started before it is needed, and an
 * engine, whose logs may keep a command, never sees a job's code or environment.
 */
final class Shell implements Box.Sink, Closeable {
  /**
   * It is sent a length and a command. Its plus sign says that what follows is the command's input.
   */
  private static final List<String> WAITING =
      List.of("/bin/sh", "-c", "read -r n && c=$(head -c \"$n\") && printf + && eval \"$c\"");

  private static final long POLL_MILLIS = 20;
  private static final int MAX_EARLY_FRAMES = 1024;

  /** Each piece of output, after a byte that is 1 for standard error. */
  private final Conduit frames = new Conduit();

  private final Feed input = new Feed();
  private final Box.Connection connection;

  /** What came before the greeting, since the two streams may overtake each other, and with it. */
  private final Deque<ByteBuffer> early = new ArrayDeque<>();

  Shell(Box box, Box.User user) {
    connection = box.open(user, WAITING, input, this);
  }

  /** Returns false if it has ended, and so has run nothing. */
  boolean become(String command, Runnable checkpoint) {
    byte[] text = command.getBytes(UTF_8);
    input.add(
        new SequenceInputStream(
            new ByteArrayInputStream((text.length + "\n").getBytes(UTF_8)),
            new ByteArrayInputStream(text)));
    ByteBuffer frame;
    while (early.size() < MAX_EARLY_FRAMES && (frame = frames.poll(POLL_MILLIS)) != null) {
      checkpoint.run();
      if (frame.remaining() > 1 && frame.get(0) == 0) {
        boolean isGreeting = frame.get(1) == '+';
        early.add(frame.put(1, (byte) 0).position(1));
        return isGreeting;
      } else if (frame.hasRemaining()) {
        early.add(frame);
      }
    }
    return false;
  }

  void send(InputStream stdin) {
    input.add(stdin);
  }

  /** Returns the next frame, an empty one if none comes in a moment, or null at the end. */
  @Nullable ByteBuffer nextFrame() {
    return early.isEmpty() ? frames.poll(POLL_MILLIS) : early.remove();
  }

  /** Lets it hold this much more output for a slow reader. */
  void widen(long bytes) {
    frames.widen(bytes);
  }

  OptionalInt exitCode() {
    return connection.exitCode();
  }

  @Override
  public void write(boolean isStderr, byte[] bytes) {
    frames.add(
        ByteBuffer.allocate(1 + bytes.length).put((byte) (isStderr ? 1 : 0)).put(bytes).array());
  }

  @Override
  public void end() {
    frames.close();
  }

  @Override
  public void close() {
    frames.close();
    input.close();
    connection.close();
  }

  /** Streams that are read one after another, with a wait for the next until it is closed. */
  private static final class Feed extends InputStream {
    private final Deque<InputStream> parts = new ArrayDeque<>();
    private boolean isClosed;

    synchronized void add(InputStream part) {
      parts.add(part);
      notifyAll();
    }

    @Override
    public int read(byte[] target, int from, int length) throws IOException {
      for (InputStream part; (part = current()) != null; drop()) {
        int count = part.read(target, from, length);
        if (count >= 0) {
          return count;
        }
      }
      return -1;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public synchronized void close() {
      isClosed = true;
      notifyAll();
    }

    private synchronized @Nullable InputStream current() throws InterruptedIOException {
      try {
        while (parts.isEmpty() && !isClosed) {
          wait();
        }
      } catch (InterruptedException e) {
        throw new InterruptedIOException();
      }
      return isClosed ? null : parts.peek();
    }

    private synchronized void drop() {
      parts.remove();
    }
  }
}
