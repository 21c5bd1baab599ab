package dev.cloche.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Against a mock of an engine whose kernel lacks a control group. */
class UnenforcedLimitsTest {
  private static final String WARNING = "PIDs limit discarded.";

  @Test
  void aContainerWhoseLimitWasDroppedIsRemovedAndNeverStarted() throws IOException {
    List<String> requests = new CopyOnWriteArrayList<>();
    HttpServer engine =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    engine.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath().replaceFirst("^/v[\\d.]+", "");
          requests.add(exchange.getRequestMethod() + " " + path);
          String json =
              switch (path) {
                case "/containers/json" -> "[]";
                case "/containers/create" ->
                    "{\"Id\": \"abc\", \"Warnings\": [\"" + WARNING + "\"]}";
                default -> "{}";
              };
          exchange.sendResponseHeaders(200, json.length());
          try (var body = exchange.getResponseBody()) {
            body.write(json.getBytes(UTF_8));
          }
        });
    engine.start();
    var containers =
        Containers.builder().engine("tcp://127.0.0.1:" + engine.getAddress().getPort());
    try (Sandbox sandbox = WithEngine.granting(containers).build()) {
      assertThat(sandbox.run(Job.shell("true")).error().orElseThrow().message()).endsWith(WARNING);
    } finally {
      engine.stop(0);
    }
    assertThat(requests).endsWith("POST /containers/create", "DELETE /containers/abc");
  }
}
