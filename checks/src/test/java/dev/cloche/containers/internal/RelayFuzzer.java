package dev.cloche.containers.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Whatever comes out of a container, as frames or as one connection to the proxy, at worst closes
 * the relay. It is in this package because the relay is private to it.
 */
public final class RelayFuzzer {
  private static final OutboundProxy PROXY =
      new OutboundProxy(RelayFuzzer::echo, bytes -> () -> {}, new CertificateAuthority());

  private RelayFuzzer() {}

  public static void fuzzerTestOneInput(byte[] bytes) {
    List<RelayStream> opened = new ArrayList<>();
    var relay =
        new Relay(new ByteArrayInputStream(bytes), new Conduit(), opened::add, Runnable::run);
    relay.receiveAll();
    opened.forEach(PROXY::serve);
    assertThat(relay.isClosed()).isTrue();
    serveAsOneConnection(bytes);
  }

  private static void serveAsOneConnection(byte[] bytes) {
    var stream =
        new RelayStream(
            new Relay(InputStream.nullInputStream(), new Conduit(), unused -> {}, Runnable::run),
            2);
    try {
      stream.receive(Relay.DATA, bytes);
      stream.receive(Relay.END, new byte[0]);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    CompletableFuture<Void> served = CompletableFuture.runAsync(() -> PROXY.serve(stream));
    // Nothing acknowledges the replies, so a long dialogue waits until its peer has gone.
    served.copy().completeOnTimeout(null, 100, TimeUnit.MILLISECONDS).join();
    stream.closedByPeer();
    served.join();
    assertThat(stream.isClosed()).isTrue();
  }

  private static Map<?, ?> echo(Map<?, ?> request) {
    return Map.of(
        "status",
        200,
        "statusText",
        "OK",
        "headers",
        request.get("headers"),
        "body",
        request.get("body"));
  }
}
