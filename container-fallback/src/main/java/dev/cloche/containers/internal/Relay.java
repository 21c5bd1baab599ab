package dev.cloche.containers.internal;

import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Quietly;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host's end of relay.py, which has the format. A frame out of order closes everything. */
final class Relay {
  static final int PROXY_PORT = 3128;
  static final int MAX_PAYLOAD = 1 << 16;
  static final int WINDOW = 4;

  static final int OPEN = 0;
  static final int DATA = 1;
  static final int END = 2;
  static final int CLOSE = 3;
  static final int ACK = 4;

  private static final int HEADER_BYTES = 9;
  private static final int MAX_STREAMS = 128;
  private static final Duration STARTING_TIME = Duration.ofSeconds(20);

  private final DataInputStream frames;
  private final Conduit outgoing;
  private final Consumer<RelayStream> proxy;
  private final Executor threads;
  private final Map<Integer, RelayStream> streams = new ConcurrentHashMap<>();
  private final AtomicInteger lastOddNumber = new AtomicInteger(-1);
  private volatile boolean closed;

  Relay(InputStream incoming, Conduit outgoing, Consumer<RelayStream> proxy, Executor threads) {
    frames = new DataInputStream(incoming);
    this.outgoing = outgoing;
    this.proxy = proxy;
    this.threads = threads;
  }

  /** Waits for the relay's first frame, which says that it listens. */
  static Relay start(Exec exec, Conduit outgoing, Consumer<RelayStream> proxy, Executor threads) {
    var relay = new Relay(exec, outgoing, proxy, threads);
    try {
      if (!Arrays.equals(
          exec.checkingWith(Exec.deadline(STARTING_TIME)).readNBytes(HEADER_BYTES),
          new byte[HEADER_BYTES])) {
        throw new IOException("no greeting");
      }
    } catch (IOException | ContainerException e) {
      relay.close();
      throw new ContainerException(
          ContainerException.Reason.UNAVAILABLE,
          "Previews and outbound requests need python3 in the container's image, and it did not start.");
    }
    exec.checkingWith(() -> {});
    threads.execute(relay::receiveAll);
    return relay;
  }

  /** Opens a stream to a port. It ends at once if nothing listens there. */
  RelayStream connect(int port) throws IOException {
    RelayStream stream = register(lastOddNumber.addAndGet(2));
    if (stream == null) {
      throw new IOException("too many connections");
    }
    send(OPEN, stream.number, ByteBuffer.allocate(2).putShort((short) port).array());
    return stream;
  }

  boolean isClosed() {
    return closed;
  }

  void close() {
    closed = true;
    outgoing.close();
    Quietly.close(frames);
    streams.values().forEach(RelayStream::closedByPeer);
  }

  void send(int type, int number, byte[] payload) {
    outgoing.add(
        ByteBuffer.allocate(HEADER_BYTES + payload.length)
            .put((byte) type)
            .putInt(number)
            .putInt(payload.length)
            .put(payload)
            .array());
  }

  void forget(RelayStream stream) {
    streams.remove(stream.number, stream);
  }

  void receiveAll() {
    try {
      while (!closed) {
        receive();
      }
    } catch (IOException | RejectedExecutionException e) {
      // The relay has ended, or is not the one that was started.
    } finally {
      close();
    }
  }

  private void receive() throws IOException {
    int type = frames.readUnsignedByte();
    int number = frames.readInt();
    int length = frames.readInt();
    if (type > ACK || length < 0 || length > (type == DATA ? MAX_PAYLOAD : 0)) {
      throw new IOException("a malformed frame");
    }
    byte[] payload = new byte[length];
    frames.readFully(payload);
    RelayStream stream = streams.get(number);
    if (type == OPEN) {
      accept(number);
    } else if (stream != null) {
      stream.receive(type, payload);
    }
  }

  private void accept(int number) throws IOException {
    if (number % 2 != 0 || streams.containsKey(number)) {
      throw new IOException("a stream that is not the relay's to open");
    }
    RelayStream stream = register(number);
    if (stream == null) {
      send(CLOSE, number, new byte[0]);
    } else {
      threads.execute(() -> proxy.accept(stream));
    }
  }

  private @Nullable RelayStream register(int number) {
    if (streams.size() >= MAX_STREAMS) {
      return null;
    }
    var stream = new RelayStream(this, number);
    streams.put(number, stream);
    if (closed) {
      stream.closedByPeer();
    }
    return stream;
  }
}
