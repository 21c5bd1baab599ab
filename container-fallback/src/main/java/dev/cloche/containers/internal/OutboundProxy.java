package dev.cloche.containers.internal;

import dev.cloche.MemoryHold;
import dev.cloche.RefusalException;
import dev.cloche.spi.support.Charges;
import dev.cloche.spi.support.Units;
import java.io.IOException;
import java.net.Socket;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hc.core5.http.Header;

/**
 * A container's only way out: an HTTP proxy that hands each request to its {@code fetch} binding.
 *
 * <p>It ends TLS itself, with a certificate that only containers trust. So no tunnel exists, every
 * request is checked against the grants, and secrets are added and scrubbed outside the container.
 */
final class OutboundProxy {
  private static final int MAX_BODY_BYTES = 8 << 20;
  private static final int TLS_HANDSHAKE = 0x16;
  private static final Pattern AUTHORITY =
      Pattern.compile("([A-Za-z0-9._-]{1,253}|\\[[0-9A-Fa-f:.]{2,45}]):\\d{1,5}");
  private static final Pattern HOP_BY_HOP =
      Pattern.compile(
          "(?i)connection|content-length|expect|host|http2-settings|keep-alive|proxy-.*|te|trailer|transfer-encoding|upgrade");

  private final UnaryOperator<Map<?, ?>> fetch;
  private final LongFunction<MemoryHold> memory;
  private final CertificateAuthority authority;

  /** Bounds the bodies that are in memory. */
  private final Semaphore exchanges = new Semaphore(16);

  OutboundProxy(
      UnaryOperator<Map<?, ?>> fetch,
      LongFunction<MemoryHold> memory,
      CertificateAuthority authority) {
    this.memory = memory;
    this.fetch = fetch;
    this.authority = authority;
  }

  void serve(RelayStream stream) {
    try (stream) {
      var wire = new HttpWire(stream);
      HttpWire.Head request = wire.readHead();
      if (request.first().equals("CONNECT")) {
        serveTunnel(request.second(), wire, stream);
      } else {
        answerAll(request, wire, "");
      }
    } catch (IOException e) {
      // The client has gone, or does not speak HTTP.
    }
  }

  private void serveTunnel(String target, HttpWire outer, RelayStream stream) throws IOException {
    Matcher parts = AUTHORITY.matcher(target);
    if (!parts.matches()) {
      outer.refuse(HttpWire.response(400, "Bad Request"), "CONNECT takes a host and a port.");
      return;
    }
    outer.write(HttpWire.response(200, "OK"));
    if (stream.peek() != TLS_HANDSHAKE) {
      answerAll(outer.readHead(), outer, "http://" + target);
      return;
    }
    try (Socket secure =
        authority.contextFor(parts.group(1)).getSocketFactory().createSocket(stream, null, true)) {
      var wire = new HttpWire(secure);
      answerAll(wire.readHead(), wire, "https://" + target);
    }
  }

  private void answerAll(HttpWire.Head first, HttpWire wire, String origin) throws IOException {
    HttpWire.Head request = first;
    while (answer(request, wire, origin)) {
      request = wire.readHead();
    }
  }

  /** Returns whether the connection stays open. */
  private boolean answer(HttpWire.Head request, HttpWire wire, String origin) throws IOException {
    exchanges.acquireUninterruptibly();
    try (var charges = new Charges(memory)) {
      Map<?, ?> response = fetch.apply(fetchRequestOf(request, wire, origin, charges));
      // The container may take its time to read it.
      charges.add(response.get("body") instanceof byte[] body ? body.length : 0);
      boolean staysOpen =
          request.third().equals("HTTP/1.1")
              && !request.header("connection").equalsIgnoreCase("close");
      reply(response, request.first().equals("HEAD"), staysOpen, wire);
      return staysOpen;
    } catch (RefusalException refusal) {
      wire.refuse(
          HttpWire.response(403, "Refused by Cloche").with("X-Cloche-Refusal", true),
          String.valueOf(refusal.getMessage()));
      return false;
    } finally {
      exchanges.release();
    }
  }

  private static Map<String, Object> fetchRequestOf(
      HttpWire.Head request, HttpWire wire, String origin, Charges charges) throws IOException {
    if (request.header("expect").equalsIgnoreCase("100-continue")) {
      wire.write(HttpWire.response(100, "Continue"));
    }
    byte[] body = charges.read(wire.bodyOf(request), MAX_BODY_BYTES + 1);
    if (body.length > MAX_BODY_BYTES) {
      throw new RefusalException("The request is larger than " + Units.bytes(MAX_BODY_BYTES) + ".");
    }
    Map<String, String> headers = new TreeMap<>();
    for (Header header : request.headers().getHeaders()) {
      if (!HOP_BY_HOP.matcher(header.getName()).matches()) {
        headers.put(header.getName().toLowerCase(Locale.ROOT), request.header(header.getName()));
      }
    }
    return Map.of(
        "method",
        request.first(),
        "url",
        origin + request.second(),
        "headers",
        headers,
        "body",
        body);
  }

  private static void reply(Map<?, ?> response, boolean isHead, boolean staysOpen, HttpWire wire)
      throws IOException {
    if (!(response.get("status") instanceof Integer status
        && response.get("headers") instanceof Map<?, ?> headers
        && response.get("body") instanceof byte[] body)) {
      throw new RefusalException("The fetch binding's answer is not an HTTP response.");
    }
    HttpWire.Head head = HttpWire.response(status, String.valueOf(response.get("statusText")));
    headers.forEach(
        (name, value) -> {
          if (!HOP_BY_HOP.matcher(name.toString()).matches()) {
            head.with(name.toString(), value);
          }
        });
    Object length =
        isHead && headers.containsKey("content-length")
            ? headers.get("content-length")
            : body.length;
    wire.write(
        head.with("Content-Length", length).with("Connection", staysOpen ? "keep-alive" : "close"));
    wire.out.write(body, 0, isHead ? 0 : body.length);
  }
}
