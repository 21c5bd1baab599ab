package dev.cloche.server.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OrdersExampleTest {
  private static final Path EXAMPLE =
      Path.of(System.getProperty("cloche.root"), "examples", "orders");
  private static final String TOKEN = "tok-5f1c9e27b4";
  private static final Map<String, String> PAGES =
      Map.of(
          "page=1",
              "{'orders': [{'customer': 1, 'cents': 1250}, {'customer': 3, 'cents': 99}], 'next': 2}",
          "page=2", "{'orders': [{'customer': 2, 'cents': 400}], 'next': 3}",
          "page=3", "{'orders': [{'customer': 1, 'cents': 50}], 'next': null}",
          "echo", "You sent " + TOKEN);

  private HttpServer api;

  @BeforeEach
  void startApi() throws IOException {
    api = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    api.createContext("/v1/orders", OrdersExampleTest::answer);
    api.start();
  }

  @AfterEach
  void stopApi() {
    api.stop(0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"summary.js", "summary.py"})
  void aProgramPagesThroughTheApiAndJoinsItWithItsTenantsRows(String program) {
    Invocation run =
        run(EXAMPLE.resolve(program).toString(), program.substring("summary.".length()), "");
    assertThat(run.out())
        .as(run.err())
        .isEqualTo(
            "{\"orders\":4,\"centsByCustomer\":{\"Fjord Supplies\":1300,\"Birch & Co\":400}}\n");
    assertThat(run.err())
        .contains("\"tenant\":\"acme\",\"user\":\"u-17\"", "\"count\":4")
        .doesNotContain(TOKEN);
  }

  @Test
  void theProgramCannotSeeTheToken() {
    Invocation run =
        run("-", "js", "[process.env, await (await fetch(`${input.api}/v1/orders?echo`)).text()]");
    assertThat(run.out()).as(run.err()).contains("You sent").doesNotContain(TOKEN);
  }

  private Invocation run(String program, String language, String stdin) {
    String origin = "http://127.0.0.1:" + api.getAddress().getPort();
    return Invocation.of(
        Map.of("ORDERS_API", origin, "ORDERS_TOKEN", TOKEN),
        stdin,
        "run",
        program,
        "--lang=" + language,
        "--config=" + EXAMPLE.resolve("cloche.yaml"),
        "--input={\"api\": \"" + origin + "\"}");
  }

  private static void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!("Bearer " + TOKEN).equals(exchange.getRequestHeaders().getFirst("Authorization"))) {
        exchange.sendResponseHeaders(401, -1);
        return;
      }
      byte[] body =
          PAGES.get(exchange.getRequestURI().getQuery()).replace('\'', '"').getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
