package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class SlowClientsTest {
  @TempDir Path folder;
  @AutoClose private TestServer running;
  private Api api;

  @BeforeEach
  void serve() throws IOException {
    running =
        new TestServer(
            folder,
            "keyValue: {kv: {}}\nceilings: {outputBytes: 32MiB}\nserver: {requestTimeout: 2s}");
    api = running.api;
  }

  private static String post(String path, String body, int missingBytes) {
    return "POST %s HTTP/1.1\nHost: localhost\nContent-Length: %s\n\n%s"
        .formatted(path, body.length() + missingBytes, body.replace('\'', '"'));
  }

  private void awaitOpenRequests(int count) throws InterruptedException {
    // Reading the metrics is one more.
    Api.eventually(
        () ->
            api.get("/metrics").text().contains("cloche_http_requests_open " + (count + 1) + ".0"));
  }

  @Test
  void halfBodiesHoldNoThreadAndAreTimedOut() throws Exception {
    api.run("js", "1");
    int threads = Thread.activeCount();
    List<Socket> sockets = new ArrayList<>();
    for (int i = 0; i < 600; i++) {
      sockets.add(api.raw(post("/v1/run", "{'language': ", 100)));
    }

    assertThat(api.run("js", "6 * 7").at("/value")).isEqualTo("42");
    assertThat(Thread.activeCount() - threads).isLessThan(80);
    for (Socket socket : sockets) {
      try (socket) {
        assertThat(Api.lineOf(socket, "HTTP")).contains("408");
      }
    }
    awaitOpenRequests(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "POST /v1/run HTTP/1.1\nX: ",
        "POST /v1/run HTTP/1.1\nHost: localhost\nContent-Length: 9999\n\n"
      })
  void aDripDoesNotPutTheDeadlineOff(String start) throws Exception {
    try (Socket socket = api.raw(start)) {
      assertThatThrownBy(
              () -> {
                for (int drips = 0; drips < 300; drips++) {
                  socket.getOutputStream().write(' ');
                  Thread.sleep(100);
                }
              })
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void aClientThatDoesNotReadIsDroppedWithItsResult() throws Exception {
    try (Socket socket =
        api.raw(
            post(
                "/v1/run",
                "{'language': 'js', 'code': 'for (let i = 0; i < 20; i++) console.log(`x`.repeat(1e6))', 'limits': {'outputBytes': 30000000}}",
                0))) {
      Api.eventually(() -> api.get("/v1/audit").text().contains("\"ok\""));
      awaitOpenRequests(0);

      assertThat(socket.getInputStream().readAllBytes().length).isBetween(1, 19_000_000);
    }
  }

  @Test
  void aConnectionThatIsIdleAfterItsAnswerIsClosed() throws Exception {
    try (Socket socket = api.raw("GET /healthz HTTP/1.1\nHost: localhost\n\n")) {
      socket.setSoTimeout(20_000);

      assertThat(socket.getInputStream().readAllBytes()).asString().startsWith("HTTP/1.1 200");
    }
  }

  @Test
  void aCallMayTakeLongerThanAClientMay() {
    assertThat(api.run("js", "await new Promise(r => setTimeout(r, 5000)); 7").at("/value"))
        .isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/v1/run", "/v1/programs"})
  void aCallIsCancelledWhenItsClientLeaves(String path) throws Exception {
    Socket socket =
        api.raw(post(path, "{'language': 'js', 'code': 'await kv.set(`begun`, 1); for (;;);'}", 0));
    Api.eventually(() -> api.run("js", "kv.get(`begun`)").at("/value").equals("1"));
    socket.close();

    Api.eventually(
        () -> api.get("/v1/audit?limit=1000").text().contains("\"status\":\"cancelled\""));
  }

  @Test
  void aBatchIsCancelledWhenItsClientLeavesAndEndsOnlyOnce() throws Exception {
    String id =
        api.post(
                "/v1/programs",
                "{'language': 'js', 'code': 'export default async () => { await kv.set(`begun`, 1); for (;;); }'}")
            .at("/id");
    Socket socket = api.raw(post("/v1/programs/" + id + "/call", "{'rows': [1, 2]}", 0));
    Api.eventually(() -> api.run("js", "kv.get(`begun`)").at("/value").equals("1"));
    socket.close();

    Api.eventually(
        () -> api.get("/v1/audit?limit=1000").text().contains("\"status\":\"cancelled\""));
    awaitOpenRequests(0);
    assertThat(api.run("js", "1").status()).isEqualTo(200);
  }

  @Test
  void aRefusalDoesNotEchoAHugeField() {
    assertThat(api.run("x".repeat(1 << 20), "1").text()).hasSizeLessThan(5000);
  }

  @Test
  void aPipelinedRequestIsNotTakenForLeaving() throws Exception {
    try (Socket socket =
        api.raw(
            post(
                "/v1/run",
                "{'language': 'js', 'code': 'await new Promise(r => setTimeout(r, 900))'}",
                0))) {
      Thread.sleep(300);
      socket
          .getOutputStream()
          .write("GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));

      assertThat(Api.lineOf(socket, "{")).contains("\"status\":\"ok\",\"tier\"");
    }
  }
}
