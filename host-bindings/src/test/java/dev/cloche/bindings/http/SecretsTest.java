package dev.cloche.bindings.http;

import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SecretsTest extends WithSites {
  private static final String TOKEN = "sk/Live+9f8e&7d6c5b4a=";
  private static final String SECRET = "Bearer " + TOKEN;

  private final HttpGrant grant = site.grant().secretHeader("Authorization", SECRET);

  static Stream<String> echoes() {
    return Stream.of(
        SECRET,
        TOKEN,
        TOKEN.toUpperCase(Locale.ROOT),
        URLEncoder.encode(SECRET, UTF_8),
        URLEncoder.encode(URLEncoder.encode(TOKEN, UTF_8), UTF_8),
        TOKEN.replace("/", "\\/").replace("=", "\\u003d"),
        TOKEN.replace("&", "&amp;").replace("+", "&#43;"),
        HexFormat.of().formatHex(TOKEN.getBytes(UTF_8)),
        new String(TOKEN.getBytes(UTF_16LE), UTF_8),
        base64(TOKEN),
        base64("a" + TOKEN),
        base64("ab" + TOKEN).replaceAll("(.{12})", "$1\r\n"));
  }

  @ParameterizedTest
  @MethodSource("echoes")
  void anEchoIsScrubbed(String echo) {
    site.on("/echo", exchange -> Site.answer(exchange, 200, ("<" + echo + ">").getBytes(UTF_8)));
    assertThat(run(allowing(grant), "get(site + '/echo')")).matches("<.{0,3}\\[redacted].{0,3}>");
  }

  @Test
  void aDecodedPasswordIsScrubbed() {
    site.on("/echo", exchange -> Site.answer(exchange, 200, "for open-sesame".getBytes(UTF_8)));
    var basic = site.grant().secretHeader("Authorization", "Basic " + base64("me:open-sesame"));
    assertThat(run(allowing(basic), "get(site + '/echo')")).isEqualTo("for [redacted]");
  }

  @Test
  void headersAndCompressedBodiesAreScrubbed() {
    site.on(
        "/echo",
        exchange -> {
          exchange.getResponseHeaders().add("X-Seen", SECRET);
          exchange.getResponseHeaders().add("Set-Cookie", "session=1");
          exchange.getResponseHeaders().add("Content-Encoding", "gzip");
          Site.answer(exchange, 401, gzip(SECRET.getBytes(UTF_8)));
        });
    String code =
        """
        const r = await fetch(site + '/echo');
        r.headers.delete('date');
        [...r.headers, await r.text()].join(' ')""";
    assertThat(run(allowing(grant), code)).isEqualTo("x-seen,[redacted] [redacted]");
  }

  @Test
  void whatCannotBeScrubbedIsRefused() {
    site.on("/part", exchange -> Site.answer(exchange, 206, "sk/Li".getBytes(UTF_8)));
    site.on(
        "/packed",
        exchange -> {
          exchange.getResponseHeaders().add("Content-Encoding", "br");
          Site.answer(exchange, 200, new byte[9]);
        });
    assertThat(run(allowing(grant), "get(site + '/part', {headers: {Range: 'bytes=0-4'}})"))
        .contains("partial response");
    assertThat(site.requests.get(0)).doesNotContainKey("Range");
    assertThat(run(allowing(grant), "get(site + '/packed')")).contains("encoding other than");
  }

  @Test
  void aSecretGoesOnlyWhereItBelongs() {
    site.redirect("/away", 307, other.origin());
    String code = "get(site + '/away', {headers: {Authorization: 'mine'}})";
    assertThat(run(allowing(grant, other.grant()), code)).isEqualTo("GET /");
    assertThat(site.requests.get(0).get("Authorization")).containsExactly(SECRET);
    assertThat(other.requests.get(0)).doesNotContainKey("Authorization");
  }

  @Test
  void aRedirectThatHoldsASecretIsNotFollowed() {
    site.redirect("/away", 302, other.origin() + "/" + URLEncoder.encode(TOKEN, UTF_8));
    assertThat(run(allowing(grant, other.grant()), "get(site + '/away')"))
        .isEqualTo("Refusal: The server redirected to a URL that holds a secret.");
    assertThat(other.requests).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "'HTTP/1.1 401 Not %s', Not [redacted]",
    "'%s', 'Refusal: The request failed: the connection broke'"
  })
  void aStatusLineShowsNoSecret(String line, String shown) throws Exception {
    try (var server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String origin = "http://site.test:" + server.getLocalPort();
      var raw = HttpGrant.of(origin).secretHeader("X-Key", TOKEN).allowPrivateAddresses();
      String code = "fetch('" + origin + "').then((r) => r.statusText, String)";
      var call = sandbox.submit(job(code).bind("fetch", bindingOf(allowing(raw))));
      try (Socket client = server.accept()) {
        client.getOutputStream().write((line.replace("%s", TOKEN) + "\r\n\r\n").getBytes(UTF_8));
        client.shutdownOutput();
        assertThat(call.get().value(String.class)).startsWith(shown).doesNotContain(TOKEN);
      }
    }
  }

  private static String base64(String text) {
    return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
  }
}
