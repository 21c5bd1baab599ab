package dev.cloche.containers.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/**
 * One connection through the {@link Relay}. It is a socket only so that TLS can be layered on it.
 */
final class RelayStream extends Socket {
  private static final byte[] NOTHING = {};

  final int number;
  private final Relay relay;
  private final Conduit incoming = new Conduit();
  private final Semaphore window = new Semaphore(Relay.WINDOW);
  private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
  private volatile boolean isPeerGone;
  private volatile long activeNanos = System.nanoTime();
  private ByteBuffer unread = ByteBuffer.allocate(0);

  private final InputStream input =
      new InputStream() {
        @Override
        public int read(byte[] target, int from, int length) {
          if (length > 0 && peek() < 0) {
            return -1;
          }
          int count = Math.min(length, unread.remaining());
          unread.get(target, from, count);
          return count;
        }

        @Override
        public int read() {
          return peek() < 0 ? -1 : unread.get() & 0xFF;
        }
      };

  private final OutputStream output =
      new OutputStream() {
        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
          for (int at = from; at < from + length; at += Relay.MAX_PAYLOAD) {
            if (!isPeerGone) {
              window.acquireUninterruptibly();
            }
            if (isPeerGone) {
              throw new IOException("the connection is closed");
            }
            relay.send(
                Relay.DATA,
                number,
                Arrays.copyOfRange(bytes, at, Math.min(from + length, at + Relay.MAX_PAYLOAD)));
          }
        }

        @Override
        public void write(int one) throws IOException {
          write(new byte[] {(byte) one}, 0, 1);
        }
      };

  RelayStream(Relay relay, int number) {
    this.relay = relay;
    this.number = number;
  }

  /** Waits for the next byte, and leaves it to be read. Returns -1 at the end. */
  int peek() {
    while (!unread.hasRemaining()) {
      ByteBuffer chunk = incoming.poll(0);
      if (chunk == null) {
        return -1;
      }
      if (chunk.hasRemaining()) {
        unread = chunk;
        relay.send(Relay.ACK, number, NOTHING);
      }
    }
    return unread.get(unread.position()) & 0xFF;
  }

  void receive(int type, byte[] payload) throws IOException {
    if ((type == Relay.DATA && incoming.chunkCount() >= Relay.WINDOW)
        || (type == Relay.ACK && !isPeerGone && window.availablePermits() >= Relay.WINDOW)) {
      throw new IOException("a frame outside the window");
    }
    activeNanos = System.nanoTime();
    switch (type) {
      case Relay.DATA -> incoming.add(payload);
      case Relay.ACK -> window.release();
      case Relay.END -> incoming.close();
      default -> closedByPeer();
    }
  }

  /** How long ago the container last sent or took anything. */
  Duration idleTime() {
    return Duration.ofNanos(System.nanoTime() - activeNanos);
  }

  /** Waits for someone else to close it, and otherwise does. */
  void closeWithin(int seconds) {
    closed.copy().completeOnTimeout(true, seconds, TimeUnit.SECONDS).join();
    close();
  }

  void closedByPeer() {
    isPeerGone = true;
    incoming.close();
    window.release();
  }

  @Override
  public InputStream getInputStream() {
    return input;
  }

  @Override
  public OutputStream getOutputStream() {
    return output;
  }

  @Override
  public void shutdownOutput() {
    relay.send(Relay.END, number, NOTHING);
  }

  @Override
  public void shutdownInput() {
    incoming.close();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It holds no state of a socket's.
  public void close() {
    if (closed.complete(true)) {
      closedByPeer();
      relay.forget(this);
      relay.send(Relay.CLOSE, number, NOTHING);
    }
  }

  @Override
  public boolean isConnected() {
    return true;
  }

  @Override
  public boolean isClosed() {
    return closed.isDone();
  }

  @Override
  @SuppressWarnings("UnsynchronizedOverridesSynchronized") // As above.
  public int getSoTimeout() {
    return 0;
  }

  @Override
  public int getSoLinger() {
    return -1;
  }

  @Override
  public InetAddress getInetAddress() {
    return InetAddress.getLoopbackAddress();
  }

  @Override
  public int getPort() {
    return Relay.PROXY_PORT;
  }
}
