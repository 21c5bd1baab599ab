package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;

/** Asks for a preview's pages on loopback, since Java does not resolve names under localhost. */
final class Visitor {
  private Visitor() {}

  static Socket request(URI preview, String path) throws IOException {
    var socket = new Socket(InetAddress.getLoopbackAddress(), preview.getPort());
    socket.setSoTimeout(60_000);
    socket
        .getOutputStream()
        .write(
            "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n"
                .formatted(path, preview.getAuthority())
                .getBytes(UTF_8));
    return socket;
  }

  static String get(URI preview) {
    try (Socket socket = request(preview, "/")) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static int statusOf(URI preview) {
    return Integer.parseInt(get(preview).split(" ", 3)[1]);
  }

  static URI through(int port, URI preview) {
    return URI.create("http://" + preview.getHost() + ":" + port + "/");
  }
}
