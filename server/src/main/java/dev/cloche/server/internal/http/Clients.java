package dev.cloche.server.internal.http;

import dev.cloche.spi.support.ThreadMaker;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.CancelledKeyException;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.eclipse.jetty.io.Connection;

/** Watches every connection from one thread, for clients that are too slow or have gone. */
final class Clients implements Connection.Listener, AutoCloseable {
  private static final long TICK_MILLIS = 100;

  private final Duration timeout;
  private final Map<Connection, Client> open = new ConcurrentHashMap<>();
  private final Selector selector;
  private final ScheduledExecutorService watcher =
      Executors.newSingleThreadScheduledExecutor(
          work -> ThreadMaker.DAEMONS.make("cloche-clients", 0, work));

  @SuppressWarnings("FutureReturnValueIgnored") // A sweep logs its own failures.
  Clients(Duration timeout) {
    this.timeout = timeout;
    try {
      selector = Selector.open();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    watcher.scheduleWithFixedDelay(this::sweep, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  Client of(Connection connection) {
    Client client = open.get(connection);
    return client != null ? client : new Client(connection.getEndPoint(), timeout);
  }

  @Override
  public void onOpened(Connection connection) {
    open.put(connection, new Client(connection.getEndPoint(), timeout));
  }

  @Override
  public void onClosed(Connection connection) {
    Client client = open.remove(connection);
    if (client != null) {
      client.gone();
    }
  }

  @Override
  public void close() {
    watcher.shutdownNow();
    try {
      selector.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private interface Look {
    void at(Client client) throws IOException;
  }

  private void sweep() {
    try {
      long now = System.nanoTime();
      lookAtEach(
          client -> {
            client.checkDeadline(now);
            client.watchFrom(selector);
          });
      selector.selectedKeys().clear();
      if (selector.selectNow() > 0) {
        lookAtEach(client -> client.checkForEnd(selector));
      }
    } catch (IOException | RuntimeException | Error e) {
      if (!watcher.isShutdown()) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "Connections could not be checked", e);
      }
    }
  }

  private void lookAtEach(Look look) {
    for (Client client : open.values()) {
      try {
        look.at(client);
      } catch (IOException | CancelledKeyException closed) {
        client.gone();
      }
    }
  }
}
