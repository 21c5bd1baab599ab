package dev.cloche.kubernetes.internal;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.dsl.ExecWatch;
import io.fabric8.kubernetes.client.dsl.internal.ExecWebSocketListener;
import io.fabric8.kubernetes.client.http.WebSocket;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;

/**
 * What a process's WebSocket has yet to send. The JDK's socket fails if it is given a message
 * before it has sent the last, and fabric8 neither waits for that nor lets its caller see the
 * socket.
 */
record SendQueue(WebSocket socket) {
  static SendQueue of(ExecWatch watch) {
    try {
      return new SendQueue(
          (WebSocket) requireNonNull(((AtomicReference<?>) socketField().get(watch)).get()));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of fabric8's client is not one that Cloche can use", e);
    }
  }

  static Field socketField() throws NoSuchFieldException {
    Field field = ExecWebSocketListener.class.getDeclaredField("webSocketRef");
    field.setAccessible(true);
    return field;
  }

  /** Waits until the process has taken all that it was sent, or the thread is interrupted. */
  void awaitEmpty() throws InterruptedException {
    for (long pause = 100_000; socket.queueSize() > 0; pause = Math.min(2 * pause, 20_000_000)) {
      LockSupport.parkNanos(pause);
      if (Thread.interrupted()) {
        throw new InterruptedException();
      }
    }
  }
}
