package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurableRoutesTest {
  private static final String CONFIG =
      "{server: {warmUp: 1ms}, sessions: {keys: [{file: key}]}, keyValue: {kv: {}}}";

  @TempDir Path folder;

  @BeforeEach
  void writeKey() throws IOException {
    Files.writeString(folder.resolve("key"), "0123456789abcdef".repeat(2) + "\n");
  }

  @Test
  void aSuspendedCallAndAProgramOutliveTheServer() throws IOException {
    String id;
    String program;
    String answers;
    try (var server = new TestServer(folder, CONFIG)) {
      id = server.api.post("/v1/sessions", "{'language': 'python', 'durable': true}").at("/id");
      Api.Answer suspended =
          server.api.post(
              "/v1/sessions/" + id + "/run",
              "{'code': 'print(1)\\nsaid = approve(n=5)\\nkv.set(said, 2)\\nkv.get(said)', 'tools': [{'name': 'approve', 'schema': {'required': ['n']}}]}");
      assertThat(
              List.of(
                  suspended.at("/status"),
                  suspended.at("/stdout"),
                  suspended.at("/value"),
                  suspended.at("/pending/0/arguments")))
          .containsExactly("suspended", "1\n", "null", "{\"n\":5}");
      answers = "{'answers': [{'id': '" + suspended.at("/pending/0/id") + "', 'value': 'yes'}]}";
      program =
          server
              .api
              .post(
                  "/v1/programs",
                  "{'language': 'js', 'code': 'const read = key => kv.get(key)', 'durable': true}")
              .at("/id");
    }
    try (var server = new TestServer(folder, CONFIG)) {
      String session = "/v1/sessions/" + id;
      assertThat(server.api.get(session).at("/pending/0/name")).isEqualTo("approve");
      assertThat(server.api.post(session + "/run", "{'code': '1'}").status()).isEqualTo(409);
      assertThat(server.api.post(session + "/resume", answers).at("/value")).isEqualTo("2");
      assertThat(server.api.post(session + "/resume", answers).status()).isEqualTo(409);
      assertThat(
              server
                  .api
                  .post(
                      "/v1/programs/" + program + "/call",
                      "{'function': 'read', 'arguments': ['yes']}")
                  .at("/value"))
          .isEqualTo("2");
      String call =
          "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'run_code', 'arguments': {'language': 'python', 'code': 'said', 'session': '"
              + id
              + "'}}}";
      assertThat(server.api.post("/mcp", call).at("/result/content/0/text"))
          .contains("\"value\":\"yes\"");
      assertThat(server.api.send("DELETE", session, "").status()).isEqualTo(204);
      assertThat(server.api.get(session).status()).isEqualTo(404);
    }
  }

  @ParameterizedTest
  @CsvSource({"sessions, false", "sessions, true", "programs, false", "programs, true"})
  void whatACallerKeepsIsListedAndExtended(String kind, boolean isDurable) throws IOException {
    try (var server = new TestServer(folder, CONFIG)) {
      Api api = server.api;
      String body =
          "{'language': 'js', %s 'durable': %s, 'metadata': {'n': [1]}}"
              .formatted(kind.equals("programs") ? "'code': '1'," : "", isDurable);
      List<String> ids =
          Stream.generate(() -> api.post("/v1/" + kind, body).at("/id")).limit(3).sorted().toList();

      Api.Answer page = api.get("/v1/" + kind + "?limit=2");
      assertThat(page.at("/" + kind + "/1/metadata")).isEqualTo("{\"n\":[1]}");
      Api.Answer rest = api.get("/v1/" + kind + "?limit=1&cursor=" + page.at("/nextCursor"));
      assertThat(List.of(rest.at("/" + kind + "/0/id"), rest.at("/nextCursor")))
          .containsExactly(ids.get(2), "null");
      assertThat(api.get("/v1/" + kind + "?user=other").at("/" + kind)).isEqualTo("[]");
      String one = "/v1/" + kind + "/" + ids.get(0);
      assertThat(api.send("PATCH", one, "{'idleTimeoutMs': 7200000}").at("/idleTimeoutMs"))
          .isEqualTo("7200000");
      assertThat(api.send("PATCH", one, "{'maxLifetimeMs': 172800000}").status())
          .isEqualTo(isDurable ? 200 : 400);
      assertThat(api.send("PATCH", one, "{'maxLifetimeMs': 1}").status()).isIn(200, 404);
      assertThat(api.get(one).status()).isEqualTo(404);
    }
  }

  @Test
  void aBadToolIsRefusedByItsField() throws IOException {
    try (var server = new TestServer(folder, CONFIG)) {
      String run =
          "/v1/sessions/"
              + server.api.post("/v1/sessions", "{'language': 'js'}").at("/id")
              + "/run";
      Map.of(
              "{}",
              "name",
              "{'name': 'kv'}",
              "name",
              "{'name': 'a b'}",
              "name",
              "{'name': 'a', 'schema': 1}",
              "schema")
          .forEach(
              (tool, field) ->
                  assertThat(
                          server
                              .api
                              .post(run, "{'code': '1', 'tools': [" + tool + "]}")
                              .at("/field"))
                      .isEqualTo("tools[0]." + field));
    }
  }
}
