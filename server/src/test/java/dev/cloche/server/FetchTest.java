package dev.cloche.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.dylibso.chicory.wabt.Wat2Wasm;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.bindings.http.HttpGrant;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Outbound HTTP from Python and from Wasm modules. */
class FetchTest {
  private static final String TOKEN = "sk-live-9f8e7d6c5b4a";

  private static HttpServer server;
  private static String origin;
  private static Fetch fetch;
  private static Sandbox sandbox;

  @BeforeAll
  static void open() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", FetchTest::echo);
    server.start();
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
    HttpGrant grant =
        HttpGrant.of(origin)
            .methods("GET", "POST")
            .pathPrefixes("/v1")
            .secretHeader("Authorization", "Bearer " + TOKEN)
            .allowPrivateAddresses();
    fetch = Fetch.builder().allow(grant).build();
    sandbox = Sandbox.create();
  }

  @AfterAll
  static void close() {
    sandbox.close();
    fetch.close();
    server.stop(0);
  }

  @Test
  void fetchBlocksOutsideALoop() {
    String code =
        """
        r = fetch(inputs + "/v1/200", method="POST", json=[1], timeout=9.5)
        f"{r.status} {r.ok} {r.headers['X-Seen']} {r.json()} {r.text} {r.content}"
        """;
    assertThat(run(code))
        .isEqualTo("200 True [redacted] ['POST', [1]] [\"POST\",[1]] b'[\"POST\",[1]]'");
  }

  @Test
  void fetchIsAwaitableInALoop() {
    String code =
        """
        import asyncio
        calls = [fetch(inputs + path) for path in ("/v1/200", "/v1/404", "/v2/200")]
        found, missing, refused = await asyncio.gather(*calls, return_exceptions=True)
        f"{found.ok} {missing.ok} {type(refused).__name__}"
        """;
    assertThat(run(code)).isEqualTo("True False Refusal");
  }

  @Test
  void urlopenPostsAndFollowsRedirects() {
    String code =
        """
        import json
        from urllib.request import Request, urlopen
        with urlopen(Request(inputs + "/v1/200", b"7", {"Accept": "text/json"}), timeout=9) as r:
            posted = json.load(r), r.status, r.reason, r.headers["X-Seen"]
        moved = urlopen(inputs + "/v1/302")
        f"{posted} {moved.url.removeprefix(inputs)} {moved.read()}"
        """;
    assertThat(run(code))
        .isEqualTo("(['POST', 7], 200, 'OK', '[redacted]') /v1/200 b'[\"GET\",0]'");
  }

  @Test
  void urlopenRaisesTheLibrarysErrors() {
    String code =
        """
        import urllib.error, urllib.request
        seen = []
        for path in ("/v1/404", "/v2/200"):
            try:
                urllib.request.urlopen(inputs + path)
            except urllib.error.HTTPError as error:
                seen.append(f"{error.code} {error.read().decode()}")
            except urllib.error.URLError as error:
                seen.append(str(error.reason))
        " ".join(seen)
        """;
    assertThat(run(code)).startsWith("404 [\"GET\",0] GET " + origin + "/v2/200 is not granted.");
  }

  @Test
  void urlopenTakesHttps() {
    Job job =
        Job.python(
                "import urllib.request\nurllib.request.urlopen('https://a.test/b').read().decode()")
            .bind(
                "fetch",
                Fetch.handledBy(
                    (request, context) -> FetchResponse.of(200, "text/plain", request.url())));
    assertThat(sandbox.run(job).value(String.class)).isEqualTo("https://a.test/b");
  }

  @Test
  void aGuestsMemoryNeverHoldsTheSecret() {
    String request = "{\"name\":\"fetch\",\"args\":[{\"url\":\"" + origin + "/v1/401\"}]}";
    String printsItsMemory =
        """
        (module
          (import "cloche" "call" (func $call (param i32 i32) (result i32)))
          (import "cloche" "read_reply" (func $read_reply (param i32)))
          (import "wasi_snapshot_preview1" "fd_write"
            (func $write (param i32 i32 i32 i32) (result i32)))
          (memory (export "memory") 1)
          (data (i32.const 16) "%s")
          (func (export "_start")
            (drop (call $call (i32.const 16) (i32.const %d)))
            (call $read_reply (i32.const 1024))
            (i32.store (i32.const 4) (i32.const 65536))
            (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 8)))))
        """
            .formatted(request.replace("\"", "\\\""), request.length());
    Job job = Job.wasm(Wat2Wasm.parse(printsItsMemory)).bind("fetch", fetch.binding());
    assertThat(sandbox.run(job).stdout())
        .hasSize(65_536)
        .contains("\"x-seen\":\"[redacted]\"")
        .contains(Base64.getEncoder().encodeToString("bad key: [redacted]".getBytes(UTF_8)))
        .doesNotContain(TOKEN);
  }

  private static String run(String code) {
    Job job = Job.python(code).input(origin).bind("fetch", fetch.binding());
    return sandbox.run(job).value(String.class);
  }

  /** Answers with the status that the path ends in, and echoes the secret. */
  private static void echo(HttpExchange exchange) throws IOException {
    try (exchange) {
      int status = Integer.parseInt(exchange.getRequestURI().getPath().substring("/v1/".length()));
      String secret = exchange.getRequestHeaders().getFirst("Authorization");
      String sent = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      String json =
          "[\"%s\",%s]".formatted(exchange.getRequestMethod(), sent.isEmpty() ? "0" : sent);
      byte[] body = (status == 401 ? "bad key: " + secret : json).getBytes(UTF_8);
      exchange.getResponseHeaders().add("X-Seen", secret);
      exchange.getResponseHeaders().add("Location", "/v1/200");
      exchange.sendResponseHeaders(status, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
