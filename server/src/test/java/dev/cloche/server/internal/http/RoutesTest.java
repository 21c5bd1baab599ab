package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloche.server.internal.request.JobFields;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoutesTest {
  private static final String SLEEP = "await new Promise(r => setTimeout(r, 1e6))";

  @AutoClose private static TestServer running;
  private static Api acme;
  private static Api other;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    String yaml =
        """
        tenants:
          acme: {keys: ["%s"], keyValue: {kv: {}}, ceilings: {timeout: 20s}, maxLifetime: 1h}
          other: {keys: ["%s"], keyValue: {kv: {}}, quotas: {maxSessions: 1, maxRunningCalls: 1, maxQueuedCalls: 1}}
          slow: {keys: ["%s"], rateLimit: {perSecond: 1, burst: 2}}
        server: {maxBodyBytes: 1MiB, warmUp: 1ms, drainTimeout: 1ms}
        """;
    running =
        new TestServer(folder, yaml.formatted(Api.hashOf("a"), Api.hashOf("o"), Api.hashOf("s")));
    acme = running.api.as("a");
    other = running.api.as("o");
  }

  private static List<Route> guardedRoutes() {
    return running.server.routes().stream().filter(route -> !route.isOpen()).toList();
  }

  private static Api.Answer probe(Api api, Route route, String id, String body, String... headers) {
    return api.send(
        route.method().name(),
        route.path().replace("{id}", id).replaceAll("\\{\\w+}|<path>", "1"),
        body,
        headers);
  }

  @Test
  void everyFieldOfAJobReachesItsProgram() {
    Api.Answer answer =
        acme.post(
            "/v1/run",
            """
            \uFEFF{'language': 'PY', 'input': [12345678901234567890123, {'$bytes': 'AQ=='}], 'stdin': 'é', 'args': ['a'],
             'env': {'K': 'v'}, 'files': {'t': 'T', 'b': {'$bytes': 'Qg=='}}, 'user': 'u', 'seed': 1, 'needs': [],
             'fallback': false, 'limits': {'fuel': 1e9},
             'code': 'import os, sys; os.remove(chr(116))\\n[inputs, input(), sys.argv[1], *os.environ.values(), open(chr(98)).read()]'}""");
    assertThat(answer.at("/value"))
        .isEqualTo("[[12345678901234567890123,{\"$bytes\":\"AQ==\"}],\"é\",\"a\",\"v\",\"B\"]");
    assertThat(answer.at("/files")).isEqualTo("{\"t\":null}");
    assertThat(acme.get("/v1/audit/" + answer.at("/id")).at("/user")).isEqualTo("u");
    assertThat(acme.run("js", "null.x").status()).isEqualTo(200);
    assertThat(acme.get("/v1/bindings").at("/typescript")).contains("declare const kv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          /v1/run      | {'language': 'js'}                                               | code
          /v1/run      | {'language': 'cobol', 'code': ''}                                | language
          /v1/run      | {'language': 'js', 'code': 1}                                    | code
          /v1/run      | {'language': 'js', 'code': '', 'tenant': 'other'}                | tenant
          /v1/run      | {'language': 'js', 'code': '', 'limits': {'timeout': 1}}         | limits.timeout
          /v1/run      | {'language': 'js', 'code': '', 'limits': {'timeoutMs': 20001}}   | limits.timeoutMs
          /v1/run      | {'language': 'js', 'code': '', 'limits': {'fuel': 1.5}}          | limits.fuel
          /v1/run      | {'language': 'js', 'code': '', 'args': [1]}                      | args
          /v1/run      | {'language': 'js', 'code': '', 'env': {'K': 1}}                  | env.K
          /v1/run      | {'language': 'js', 'code': '', 'files': {'../x': ''}}            | files
          /v1/run      | {'language': 'js', 'code': '', 'needs': ['gpu']}                 | needs
          /v1/run      | {'language': 'js', 'code': '', 'user': 'a\\u0000'}               | user
          /v1/run?user=a | {'language': 'js', 'code': '', 'user': 'b'}                    | user
          /v1/sessions | {'language': 'wasm'}                                             | language
          /v1/sessions | {'language': 'js', 'maxLifetimeMs': 3600001}                     | maxLifetimeMs
          /v1/sessions | {'language': 'js', 'idleTimeoutMs': 0}                           | idleTimeoutMs
          /v1/programs | {'language': 'js', 'code': 'null.x'}                             | code
          /v1/workspaces/x/ports | {'port': 0}                                            | port
          /v1/workspaces/x/exec  | {}                                                     | command
          """)
  void aRefusalNamesTheFieldAtFault(String path, String body, String field) {
    Api.Answer answer = acme.post(path, body);
    assertThat(List.of(answer.status(), answer.at("/field"))).containsExactly(400, field);
    assertThat(answer.headers().firstValue("Content-Type").orElseThrow())
        .startsWith("application/problem+json");
  }

  @Test
  void aCheckCompilesAndRunsNothing() {
    assertThat(acme.post("/v1/check", "{'language': 'py', 'code': '1 / 0'}").at("/error"))
        .isEqualTo("null");
    assertThat(acme.post("/v1/check", "{'language': 'py', 'code': '\\n1 /'}").at("/error/line"))
        .isEqualTo("2");
  }

  @Test
  void aClientThatLeavesBeforeALargeAnswerHoldsNothing() throws Exception {
    String body =
        "{\"language\": \"js\", \"code\": \"await new Promise(r => setTimeout(r, 300)); 'x'.repeat(3e6)\"}";
    acme.raw(
            "POST /v1/run?user=gone HTTP/1.1\nHost: localhost\nAuthorization: a\nContent-Length: %d\n\n%s"
                .formatted(body.length(), body))
        .close();
    Api.eventually(() -> acme.get("/v1/audit?user=gone").json().get("records").size() == 1);
    Api.eventually(
        () -> running.api.get("/metrics").text().contains("cloche_http_requests_open 1.0"));
  }

  @Test
  void malformedRequestsAreNotTakenForOthers() throws IOException {
    try (Socket socket =
        acme.raw("GET /v1/audit?user=100% HTTP/1.1\nHost: localhost\nAuthorization: a\n\n")) {
      assertThat(Api.lineOf(socket, "HTTP")).contains("400");
    }
    assertThat(running.api.send("HEAD", "/v1/audit", "").status()).isEqualTo(401);
    String call =
        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'run_code', 'arguments': 'text'}}";
    assertThat(acme.post("/mcp", call).at("/error/code")).isEqualTo("-32602");
    assertThat(
            acme.post("/v1/workspaces/x/exec", "{'command': '1', 'language': 'py'}").at("/field"))
        .isEqualTo("language");
  }

  @Test
  void everyRouteRefusesABadKeyOriginOrBody() {
    for (Route route : guardedRoutes()) {
      assertThat(probe(running.api, route, "x", "").status()).as(route.path()).isEqualTo(401);
      assertThat(probe(acme.as(Api.hashOf("a")), route, "x", "").status()).isEqualTo(401);
      assertThat(probe(acme, route, "x", "", "Origin", "http://p1.localhost").status())
          .isEqualTo(403);
      if (route.method().name().equals("POST")) {
        assertThat(probe(acme, route, "x", "{'a': ").text())
            .as(route.path())
            .contains("not valid JSON at line 1");
        assertThat(probe(acme, route, "x", "[".repeat(50_000)).text()).contains("levels deep");
        assertThat(probe(acme, route, "x", "9".repeat(200_000)).text()).contains("digits");
        assertThat(probe(acme, route, "x", "{'surprise': 1}").status()).isEqualTo(400);
      }
    }
    assertThat(acme.get("/nowhere").at("/status")).isEqualTo("404");
    assertThat(acme.get("/mcp").status()).isEqualTo(405);
    assertThat(acme.get("/v1/audit?limit=0").at("/field")).isEqualTo("limit");
    assertThat(acme.post("/api/v2/execute", "{'language': 'py', 'files': []}").at("/message"))
        .startsWith("files:");
    assertThat(acme.run("shell", "true").status()).isEqualTo(403);
    assertThat(acme.post("/v1/workspaces", "").status()).isEqualTo(403);
  }

  @Test
  void anOversizedBodyIsRefusedUnread() throws IOException {
    String head = "POST /v1/run HTTP/1.1\nHost: localhost\nAuthorization: a\n";
    for (String rest :
        List.of(
            "Content-Length: 99999999999\n\n{",
            "Transfer-Encoding: chunked\n\n200000\n" + " ".repeat(2 << 20))) {
      try (Socket socket = acme.raw(head + rest)) {
        assertThat(Api.lineOf(socket, "HTTP")).contains("413");
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"/v1/run, a, 413", "/v1/run, wrong, 401", "/nowhere, a, 404"})
  void aClientThatSendsItsWholeBodyFirstGetsItsRefusal(String path, String key, String status)
      throws IOException {
    int length = 30 << 20;
    String head = "POST %s HTTP/1.1\nHost: localhost\nAuthorization: %s\nContent-Length: %d\n\n";
    try (Socket socket = acme.raw(head.formatted(path, key, length) + " ".repeat(length))) {
      assertThat(Api.lineOf(socket, "HTTP")).contains(status);
    }
  }

  @Test
  void aRefusedBodyIsNotReadForEver() throws IOException {
    String head = "POST /v1/run HTTP/1.1\nHost: localhost\nContent-Length: 99999999999\n\n";
    byte[] mebibyte = new byte[1 << 20];
    try (Socket socket = acme.raw(head)) {
      assertThatThrownBy(
              () -> {
                for (int sent = 0; sent < 200; sent++) {
                  socket.getOutputStream().write(mebibyte);
                }
              })
          .isInstanceOf(IOException.class);
    }
  }

  @Test
  void whatIsAnotherTenantsOrUsersDoesNotExist() {
    Map<String, String> ids =
        Map.of(
            "/v1/sessions/", acme.post("/v1/sessions", "{'language': 'js', 'user': 'u'}").at("/id"),
            "/v1/programs/",
                acme.post("/v1/programs?user=u", "{'language': 'js', 'code': '() => 1'}").at("/id"),
            "/v1/audit/",
                acme.post("/v1/run?user=u", "{'language': 'js', 'code': 'await kv.set(`mine`, 1)'}")
                    .at("/id"));
    for (Route route : guardedRoutes()) {
      ids.forEach(
          (prefix, id) -> {
            if (route.path().startsWith(prefix)) {
              String path = route.path().replace("{id}", id);
              boolean resumes = path.endsWith("/resume");
              String body =
                  path.endsWith("/run")
                      ? "{'code': 'ask()', 'tools': [{'name': 'ask'}]}"
                      : resumes ? "{'answers': []}" : "";
              assertThat(other.send(route.method().name(), path + "?user=u", body).status())
                  .as(path)
                  .isEqualTo(404);
              assertThat(acme.send(route.method().name(), path + "?user=v", body).status())
                  .as(path)
                  .isEqualTo(404);
              assertThat(acme.send(route.method().name(), path + "?user=u", body).status())
                  .as(path)
                  .isBetween(200, 204);
            }
          });
    }
    String read = "{'language': 'js', 'code': 'kv.get(`mine`)'}";
    assertThat(
            Stream.of(
                acme.post("/v1/run?user=u", read),
                acme.post("/v1/run?user=v", read),
                other.post("/v1/run?user=u", read)))
        .extracting(answer -> answer.at("/value"))
        .containsExactly("1", "null", "null");
    assertThat(other.get("/v1/audit").text()).doesNotContain("acme");
    String session = acme.post("/v1/sessions", "{'language': 'js'}").at("/id");
    String close =
        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'close_session', 'arguments': {'session': '%s'}}}";
    assertThat(other.post("/mcp", close.formatted(session)).at("/result/content/0/text"))
        .contains("no such session");
  }

  @Test
  void aSessionKeepsStateForksAndRunsOneCallAtATime() throws Exception {
    String session = "/v1/sessions/" + acme.post("/v1/sessions", "{'language': 'js'}").at("/id");
    acme.post(session + "/run", "{'code': 'let n = 1'}");
    String fork = "/v1/sessions/" + acme.post(session + "/fork", "").at("/id");
    var busy =
        acme.sendLater(
            "POST", session + "/run", "{'code': 'await kv.set(`busy`, 1); " + SLEEP + "'}");
    Api.eventually(() -> acme.run("js", "kv.get(`busy`)").at("/value").equals("1"));
    assertThat(acme.post(session + "/run", "{'code': 'n'}").status()).isEqualTo(409);
    assertThat(acme.send("DELETE", session, "").status()).isEqualTo(204);
    assertThat(busy.get().at("/status")).isEqualTo("cancelled");
    assertThat(acme.post(fork + "/run", "{'code': 'n + 1'}").at("/value")).isEqualTo("2");
  }

  @Test
  void aProgramIsCalledOnceOrOnRows() {
    String call =
        "/v1/programs/"
            + acme.post(
                    "/v1/programs", "{'language': 'py', 'code': 'def f(a, b=1): return b // a'}")
                .at("/id")
            + "/call";
    assertThat(acme.post(call, "{'function': 'f', 'arguments': [2, 8]}").at("/value"))
        .isEqualTo("4");
    Api.Answer batch = acme.post(call, "{'function': 'f', 'rows': [1, 0]}");
    assertThat(
            List.of(batch.at("/status"), batch.at("/rows/0/value"), batch.at("/rows/1/error/name")))
        .containsExactly("ok", "1", "ZeroDivisionError");
    assertThat(acme.post(call, "{'function': 'f', 'rows': []}").at("/rows")).isEqualTo("[]");
    assertThat(acme.post(call, "{'rows': [], 'limits': {'timeoutMs': 99999}}").status())
        .isEqualTo(400);
  }

  @Test
  void eventsComeInOrderAndADisconnectCancels() throws Exception {
    String events =
        acme.send(
                "POST",
                "/v1/run",
                "{'language': 'js', 'code': 'console.log(1); console.error(2)'}",
                "Accept",
                "text/event-stream")
            .text();
    assertThat(
            events
                .lines()
                .filter(line -> line.startsWith("event: "))
                .map(line -> line.substring(7)))
        .containsExactly("started", "stdout", "stderr", "result");
    assertThat(
            acme.send(
                    "POST",
                    "/v1/run",
                    "{'language': 'no', 'code': ''}",
                    "Accept",
                    "text/event-stream")
                .status())
        .isEqualTo(400);
    String id;
    try (Socket socket = streaming("a", "js", SLEEP)) {
      id = Api.JSON.readTree(Api.lineOf(socket, "data: ").substring(6)).get("id").asText();
    }
    Api.eventually(() -> acme.get("/v1/audit/" + id).status() == 200);
    assertThat(acme.get("/v1/audit/" + id).at("/status")).isEqualTo("cancelled");
  }

  @Test
  void pastItsRateOrQuotasATenantIsToldToTryAgain() throws Exception {
    List<Api.Answer> answers =
        Stream.generate(() -> acme.as("s").get("/v1/bindings")).limit(20).toList();
    assertThat(answers).extracting(Api.Answer::status).startsWith(200, 200).contains(429);
    other.post("/v1/sessions", "{'language': 'js'}");
    assertThat(other.post("/v1/sessions", "{'language': 'js'}").headers().firstValue("Retry-After"))
        .contains("1");
    try (Socket asleep = streaming("o", "py", "import time; print(); time.sleep(99)")) {
      Api.lineOf(asleep, "event: stdout");
      try (Socket queued = streaming("o", "js", "1")) {
        Api.lineOf(queued, "event: started");
        assertThat(other.run("js", "1").status()).isEqualTo(429);
        assertThat(acme.run("js", "1").status()).isEqualTo(200);
      }
    }
    Api.eventually(() -> other.run("js", "1").status() == 200);
  }

  @Test
  void theAuditLogIsPagedLatestFirst() {
    IntStream.range(0, 3)
        .forEach(n -> acme.post("/v1/run?user=pager", "{'language': 'js', 'code': '" + n + "'}"));
    Api.Answer first = acme.get("/v1/audit?user=pager&limit=2");
    Api.Answer second = acme.get("/v1/audit?user=pager&limit=2&cursor=" + first.at("/nextCursor"));
    assertThat(
            List.of(first.json().findValuesAsText("code"), second.json().findValuesAsText("code")))
        .containsExactly(List.of("2", "1"), List.of("0"));
    assertThat(second.at("/nextCursor")).isEqualTo("null");
  }

  @Test
  void operatorsNeedNoKey() {
    assertThat(running.api.get("/readyz").status()).isEqualTo(503);
    running.server.warmUp();
    assertThat(Stream.of("/readyz", "/healthz", "/"))
        .allMatch(path -> running.api.get(path).status() == 200);
    acme.run("js", "1");
    assertThat(running.api.get("/metrics").text())
        .contains("cloche_calls_total{status=\"ok\",tier=\"isolate\"}")
        .doesNotContain("acme");
  }

  @Test
  void openApiHasExactlyTheRoutesAndFields() {
    JsonNode document = running.api.get("/openapi.json").json();
    List<String> documented = new ArrayList<>();
    document
        .get("paths")
        .properties()
        .forEach(
            path ->
                path.getValue()
                    .fieldNames()
                    .forEachRemaining(
                        method ->
                            documented.add(method.toUpperCase(Locale.ROOT) + " " + path.getKey())));
    assertThat(documented.stream().filter(route -> !route.startsWith("PARAMETERS")))
        .containsExactlyInAnyOrderElementsOf(
            running.server.routes().stream()
                .map(
                    route -> route.method().name() + " " + route.path().replace("<path>", "{path}"))
                .filter(route -> !route.matches(".*(\\.js|\\.css|files/)"))
                .toList());
    assertThat(document.findValuesAsText("$ref"))
        .noneMatch(reference -> document.at(reference.substring(1)).isMissingNode());
    assertThat(document.at("/components/schemas/Job/properties").fieldNames())
        .toIterable()
        .containsExactlyElementsOf(JobFields.NAMES);
    assertThat(document.at("/components/schemas/Result/properties").fieldNames())
        .toIterable()
        .containsAll(acme.run("js", "1").json()::fieldNames);
  }

  private static Socket streaming(String key, String language, String code) throws IOException {
    String body = "{\"language\": \"%s\", \"code\": \"%s\"}".formatted(language, code);
    return acme.raw(
        "POST /v1/run HTTP/1.1\nHost: localhost\nAuthorization: %s\nAccept: text/event-stream\nContent-Length: %d\n\n%s"
            .formatted(key, body.length(), body));
  }
}
