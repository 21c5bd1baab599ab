package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.containers.spi.Quietly;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(30)
class PreviewServerTest {
  private static final String GREEDY = PreviewServer.newName();
  private static final String MODEST = PreviewServer.newName();

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<Socket> clients = new ArrayList<>();
  private final Semaphore connected = new Semaphore(0);
  private PreviewServer server;

  @AfterEach
  void close() {
    server.close();
    clients.forEach(Quietly::close);
    threads.shutdownNow();
  }

  @Test
  void oneTenantCannotTakeEveryConnection() throws Exception {
    start(PreviewServer.IDLE_TIMEOUT);
    for (int i = 0; i < Visitors.MAX_OF_A_TENANT; i++) {
      visit(GREEDY);
      connected.acquire();
    }
    assertThat(answerOf(visit(GREEDY))).startsWith("HTTP/1.1 503").contains("Too many connections");
    visit(MODEST);
    assertThat(connected.tryAcquire(10, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void clientsWhoSayNothingKeepNobodyOut() throws Exception {
    start(PreviewServer.IDLE_TIMEOUT);
    for (int i = 0; i <= Visitors.MAX_CONNECTIONS; i++) {
      connect();
    }
    visit(MODEST);
    assertThat(connected.tryAcquire(5, TimeUnit.SECONDS)).isTrue();
    assertThat(answerOf(clients.get(0))).isEmpty();
  }

  @Test
  void anIdleConnectionIsClosed() throws Exception {
    start(Duration.ofMillis(100));
    assertThat(answerOf(visit(MODEST))).isEmpty();
    assertThat(connected.availablePermits()).isOne();
  }

  /** Each preview is its own tenant's, and never answers. */
  private void start(Duration idleTimeout) {
    PreviewServer.Port silent =
        () -> {
          connected.release();
          return new Relay(
                  InputStream.nullInputStream(), new Conduit(), RelayStream::close, threads)
              .connect(80);
        };
    server =
        new PreviewServer(
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            null,
            name -> Optional.of(new PreviewServer.Target(name, silent)),
            idleTimeout,
            threads);
  }

  @CanIgnoreReturnValue
  private Socket connect() throws IOException {
    var client = new Socket(InetAddress.getLoopbackAddress(), server.listen().getLocalPort());
    client.setSoTimeout(5000);
    clients.add(client);
    return client;
  }

  @CanIgnoreReturnValue
  private Socket visit(String name) throws IOException {
    Socket client = connect();
    client
        .getOutputStream()
        .write(("GET / HTTP/1.1\r\nHost: " + name + "\r\n\r\n").getBytes(UTF_8));
    return client;
  }

  private static String answerOf(Socket client) throws IOException {
    return new String(client.getInputStream().readAllBytes(), UTF_8);
  }
}
