package dev.cloche.containers.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.ContainerException;
import dev.cloche.containers.spi.Quietly;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.apache.hc.core5.http.impl.io.ChunkedOutputStream;
import org.apache.hc.core5.http.impl.io.SessionOutputBufferImpl;
import org.jspecify.annotations.Nullable;

/**
 * Serves exposed ports, each under a host name of its own.
 *
 * <p>A connection carries one request, unless that upgrades it. A proxy in front could otherwise
 * reuse it, and so send one tenant's request to another's container.
 */
final class PreviewServer {
  /** An exposed port, and whose it is. */
  record Target(String tenant, Port port) {}

  interface Port {
    RelayStream connect() throws IOException;
  }

  /**
   * How long a connection may carry nothing. A page that is left open would otherwise keep its
   * place.
   */
  static final Duration IDLE_TIMEOUT = Duration.ofMinutes(5);

  private static final int HEAD_TIMEOUT_MILLIS = 10_000;

  /**
   * How long a response may go on once its client has stopped sending, as one that has left does.
   */
  private static final int LINGER_SECONDS = 5;

  private static final int MAX_PREVIEWS = 64;

  /** How often a connection's preview is looked for again, since any JVM may revoke it. */
  private static final int RECHECK_MILLIS = 500;

  private static final SecureRandom NAMES = new SecureRandom();

  private final InetSocketAddress address;
  private final @Nullable String urlPattern;
  private final Executor threads;
  private final Function<String, Optional<Target>> targets;
  private final Duration idleTimeout;
  private final Visitors visitors = new Visitors();
  private @Nullable ServerSocket listener;

  PreviewServer(
      InetSocketAddress address,
      @Nullable String urlPattern,
      Function<String, Optional<Target>> targets,
      Duration idleTimeout,
      Executor threads) {
    this.idleTimeout = idleTimeout;
    this.targets = targets;
    this.address = address;
    this.urlPattern = urlPattern;
    this.threads = threads;
  }

  static String newName() {
    byte[] random = new byte[16];
    NAMES.nextBytes(random);
    return "p" + HexFormat.of().formatHex(random);
  }

  static void checkRoom(Set<Integer> exposed, int port) {
    if (exposed.size() >= MAX_PREVIEWS && !exposed.contains(port)) {
      throw new ContainerException(
          ContainerException.Reason.REFUSED,
          "The workspace has " + MAX_PREVIEWS + " previews already. Revoke one.");
    }
  }

  URI urlOf(String name) {
    int port = listen().getLocalPort();
    return URI.create(
        Objects.requireNonNullElse(urlPattern, "http://*.localhost:" + port).replace("*", name)
            + "/");
  }

  synchronized void close() {
    if (listener != null) {
      Quietly.close(listener);
    }
    visitors.closeAll();
  }

  @CanIgnoreReturnValue
  synchronized ServerSocket listen() {
    if (listener == null) {
      try {
        ServerSocket bound =
            new ServerSocket(address.getPort(), Visitors.MAX_CONNECTIONS, address.getAddress());
        threads.execute(() -> acceptAll(bound));
        listener = bound;
      } catch (IOException e) {
        throw new ContainerException(
            ContainerException.Reason.UNAVAILABLE,
            "Previews cannot listen on " + address + ": " + e.getMessage());
      }
    }
    return listener;
  }

  private void acceptAll(ServerSocket bound) {
    while (!bound.isClosed()) {
      try {
        Socket client = bound.accept();
        visitors.arrive(client);
        serveOnOwnThread(client);
      } catch (IOException e) {
        LockSupport.parkNanos(10_000_000);
      }
    }
  }

  private void serveOnOwnThread(Socket client) throws IOException {
    try {
      threads.execute(() -> serve(client));
    } catch (RejectedExecutionException e) {
      visitors.leave(client);
      client.close();
    }
  }

  private void serve(Socket socket) {
    try (socket) {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(HEAD_TIMEOUT_MILLIS);
      var client = new HttpWire(socket);
      HttpWire.Head request = client.readHead();
      socket.setSoTimeout(0);
      String name = nameIn(request.header("host"));
      Target target = find(name, socket).orElse(null);
      if (target == null) {
        client.refuse(HttpWire.response(404, "Not Found"), "There is no such preview.");
        return;
      }
      if (!visitors.admit(socket, target.tenant())) {
        client.refuse(
            HttpWire.response(503, "Service Unavailable").with("Retry-After", 5),
            "Too many connections to previews are open.");
        return;
      }
      try (RelayStream stream = target.port().connect()) {
        cutOnceRevokedOrIdle(name, socket, stream);
        forward(request, client, stream);
      }
    } catch (IOException
        | ContainerException
        | IllegalStateException
        | RejectedExecutionException e) {
      // One side has gone, or does not speak HTTP.
    } finally {
      visitors.leave(socket);
    }
  }

  /** News of a preview that another JVM has just made may still be on its way. */
  private Optional<Target> find(String name, Socket visitor) {
    if (!name.matches("p[0-9a-f]{32}")) {
      return Optional.empty();
    }
    long end = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(RECHECK_MILLIS);
    Optional<Target> found = targets.apply(name);
    // One that has lost its place must give up its thread too.
    while (found.isEmpty() && !visitor.isClosed() && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(50_000_000);
      found = targets.apply(name);
    }
    return found;
  }

  private void cutOnceRevokedOrIdle(String name, Socket socket, RelayStream stream) {
    CompletableFuture.delayedExecutor(RECHECK_MILLIS, TimeUnit.MILLISECONDS, threads)
        .execute(
            () -> {
              if (!socket.isClosed()
                  && stream.idleTime().compareTo(idleTimeout) < 0
                  && targets.apply(name).isPresent()) {
                cutOnceRevokedOrIdle(name, socket, stream);
              } else {
                Quietly.close(socket);
                stream.close();
              }
            });
  }

  private void forward(HttpWire.Head request, HttpWire client, RelayStream stream)
      throws IOException {
    var server = new HttpWire(stream);
    boolean mayUpgrade = !request.header("upgrade").isEmpty();
    InputStream body = client.bodyOf(request);
    var isUpgraded = new CompletableFuture<Boolean>();
    HttpWire.Head response;
    try {
      server.write(request.with("Connection", mayUpgrade ? "Upgrade" : "close"));
      threads.execute(() -> sendRest(request, body, client, stream, isUpgraded));
      for (response = server.readHead();
          response.second().matches("10[02-9]");
          response = server.readHead()) {
        client.write(response);
      }
      isUpgraded.complete(mayUpgrade && response.second().equals("101"));
    } catch (IOException e) {
      client.refuse(
          HttpWire.response(502, "Bad Gateway"), "Nothing answers HTTP on the preview's port.");
      return;
    } finally {
      isUpgraded.complete(false);
    }
    client.write(isUpgraded.join() ? response : response.with("Connection", "close"));
    server.rest().transferTo(client.out);
  }

  private static void sendRest(
      HttpWire.Head request,
      InputStream body,
      HttpWire client,
      RelayStream stream,
      CompletableFuture<Boolean> isUpgraded) {
    try {
      OutputStream server = stream.getOutputStream();
      if (request.isChunked()) {
        var chunks = new ChunkedOutputStream(new SessionOutputBufferImpl(8192), server, 0);
        body.transferTo(chunks);
        chunks.close();
      } else {
        body.transferTo(server);
      }
      client.rest().transferTo(isUpgraded.join() ? server : OutputStream.nullOutputStream());
    } catch (IOException e) {
      // The response may still come.
    }
    stream.shutdownOutput();
    // A silent server that ignores this would otherwise use up the container's streams.
    stream.closeWithin(LINGER_SECONDS);
  }

  private static String nameIn(String host) {
    return host.replaceFirst("\\..*", "").toLowerCase(Locale.ROOT);
  }
}
