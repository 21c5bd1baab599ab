package dev.cloche.server.internal.http;

import java.io.IOException;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.EndPoint;
import org.eclipse.jetty.io.SocketChannelEndPoint;
import org.jspecify.annotations.Nullable;

/**
 * One connection, as {@link Clients} watches it. Whenever it is the client's turn, it has a
 * deadline.
 */
final class Client {
  /** A client that keeps up this pace never runs out of time. */
  private static final long NANOS_PER_BYTE = TimeUnit.SECONDS.toNanos(1) / (16 * 1024);

  private final EndPoint endPoint;
  private final long timeoutNanos;
  private long deadlineNanos;
  private long creditNanos;
  private @Nullable Runnable onLate;
  private volatile @Nullable Runnable onGone;

  Client(EndPoint endPoint, Duration timeout) {
    this.endPoint = endPoint;
    timeoutNanos = timeout.toNanos();
    awaitRequest();
  }

  /** It may be idle for one timeout, and then take another over its headers. */
  void awaitRequest() {
    synchronized (this) {
      onLate = endPoint::close;
      creditNanos = timeoutNanos;
      deadlineNanos = System.nanoTime() + 2 * timeoutNanos;
    }
    endPoint.setIdleTimeout(TimeUnit.NANOSECONDS.toMillis(timeoutNanos));
  }

  /** Stops Jetty's clock too, which could abort a 408 or take a call's silence for the client's. */
  void beginRequest() {
    endTurn();
    endPoint.setIdleTimeout(0);
  }

  /** Starts its clock, with what is left of its time for this request. */
  synchronized void startTurn(Runnable whenLate) {
    onLate = whenLate;
    deadlineNanos = System.nanoTime() + creditNanos;
  }

  /** Gives it more time, for what it has sent or read. */
  synchronized void credit(long bytes) {
    long now = System.nanoTime();
    creditNanos = Math.min(timeoutNanos, Math.max(0, deadlineNanos - now) + bytes * NANOS_PER_BYTE);
    deadlineNanos = now + creditNanos;
  }

  /** Stops its clock. */
  synchronized void endTurn() {
    onLate = null;
  }

  /** Sets what to do if it disconnects while it waits for its answer. */
  void onGone(Runnable action) {
    onGone = action;
  }

  void forgetOnGone() {
    onGone = null;
  }

  void close() {
    endPoint.close();
  }

  void checkDeadline(long nowNanos) {
    Runnable action;
    synchronized (this) {
      if (onLate == null || nowNanos - deadlineNanos < 0) {
        return;
      }
      action = onLate;
      onLate = null;
    }
    action.run();
  }

  /**
   * Jetty does not look at a socket while its request is being answered, so another selector does.
   */
  void watchFrom(Selector selector) throws IOException {
    Runnable action = onGone;
    SelectionKey key = channel().keyFor(selector);
    if (key == null ? action != null : !Objects.equals(key.attachment(), action)) {
      channel().register(selector, action == null ? 0 : SelectionKey.OP_READ, action);
    }
  }

  /**
   * A socket that is readable with nothing to read has ended, unless Jetty has begun its next
   * request.
   */
  void checkForEnd(Selector selector) throws IOException {
    SelectionKey key = channel().keyFor(selector);
    if (key != null
        && selector.selectedKeys().contains(key)
        && channel().socket().getInputStream().available() == 0
        && Objects.equals(key.attachment(), onGone)) {
      gone();
    }
  }

  void gone() {
    Runnable action = onGone;
    onGone = null;
    if (action != null) {
      action.run();
    }
  }

  private SocketChannel channel() {
    return ((SocketChannelEndPoint) endPoint).getChannel();
  }
}
