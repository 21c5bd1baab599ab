package dev.cloche.checks.outage;

import dev.cloche.spi.support.OwnThreads;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.CompletableFuture;

/** A proxy that can fall silent: it goes on accepting connections, and passes nothing on. */
final class Valve implements AutoCloseable {
  private final ServerSocketChannel listener;
  private final SocketAddress target;
  private final OwnThreads threads = new OwnThreads("valve");
  private volatile CompletableFuture<Boolean> opened = CompletableFuture.completedFuture(true);

  Valve(SocketAddress address, SocketAddress target) throws IOException {
    this.target = target;
    listener =
        (address instanceof UnixDomainSocketAddress
                ? ServerSocketChannel.open(StandardProtocolFamily.UNIX)
                : ServerSocketChannel.open())
            .bind(address);
    threads.execute(this::acceptAll);
  }

  int port() throws IOException {
    return ((InetSocketAddress) listener.getLocalAddress()).getPort();
  }

  void shut() {
    opened = new CompletableFuture<>();
  }

  void open() {
    opened.complete(true);
  }

  @Override
  public void close() throws IOException {
    listener.close();
    threads.interrupt();
  }

  private void acceptAll() {
    try {
      while (true) {
        SocketChannel near = listener.accept();
        threads.execute(() -> serve(near));
      }
    } catch (IOException closed) {
      // The soak is over.
    }
  }

  private void serve(SocketChannel near) {
    opened.join();
    try (near;
        SocketChannel far = SocketChannel.open(target)) {
      if (target instanceof InetSocketAddress) {
        near.socket().setTcpNoDelay(true);
        far.socket().setTcpNoDelay(true);
      }
      threads.execute(() -> pass(near, far));
      pass(far, near);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void pass(SocketChannel from, SocketChannel to) {
    var buffer = ByteBuffer.allocate(32 * 1024);
    try {
      while (from.read(buffer.clear()) >= 0) {
        opened.join();
        to.write(buffer.flip());
      }
      to.shutdownOutput();
    } catch (IOException ended) {
      // One end has gone, and the other follows.
    }
  }
}
