package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What the specification of MCP and the source of Piston ask for, and their clients seldom try. */
class ProtocolsTest {
  private static final String SESSION = "MCP-Session-Id";
  private static final String CANCEL =
      "{'jsonrpc': '2.0', 'method': 'notifications/cancelled', 'params': {'requestId': 7}}";

  @AutoClose private static TestServer server;
  private static Api api;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    server = new TestServer(folder, "{quotas: {maxSessions: 2}, ceilings: {memoryBytes: 256MiB}}");
    api = server.api;
  }

  private static String request(String method, String params) {
    return "{'jsonrpc': '2.0', 'id': 7, 'method': '%s', 'params': %s}".formatted(method, params);
  }

  private static String runCode(String arguments) {
    return request(
        "tools/call",
        "{'name': 'run_code', 'arguments': {'language': 'python', " + arguments + "}}");
  }

  private static Api.Answer greet(String revision) {
    String hello =
        "{'protocolVersion': '%s', 'capabilities': {}, 'clientInfo': {'name': 'test', 'version': '1'}}";
    return api.post("/mcp", request("initialize", hello.formatted(revision)));
  }

  private static String newMcpSession() {
    return greet("2025-11-25").headers().firstValue(SESSION).orElseThrow();
  }

  private static Api.Answer piston(String language, String code, String moreFields) {
    return api.post(
        "/api/v2/execute",
        "{'language': '%s', 'version': '*', 'files': [{'content': '%s'}]%s}"
            .formatted(language, code, moreFields));
  }

  @Test
  void anMcpClientCancelsItsOwnCallAndNotAnothersOfTheSameId() throws InterruptedException {
    String mine = newMcpSession();
    var cancelled =
        api.sendLater(
            "POST",
            "/mcp",
            runCode("'session': 'new', 'code': 'import time; time.sleep(50)'"),
            SESSION,
            mine);
    var others =
        api.sendLater(
            "POST",
            "/mcp",
            runCode("'code': 'import time; time.sleep(2); 42'"),
            SESSION,
            newMcpSession());
    Api.eventually(
        () ->
            api.send("POST", "/mcp", CANCEL, SESSION, mine).status() == 202 && cancelled.isDone());
    assertThat(cancelled.join().at("/error/code")).isEqualTo("-32800");
    assertThat(others.join().at("/result/content/0/text")).contains("42");
    Api.eventually(() -> api.get("/v1/audit").text().contains("\"status\":\"cancelled\""));
    String session =
        api.get("/v1/audit").json().findValuesAsText("parentId").stream()
            .filter(id -> !id.equals("null"))
            .findAny()
            .orElseThrow();
    assertThat(api.send("DELETE", "/v1/sessions/" + session, "").status()).isEqualTo(404);
  }

  @Test
  void anMcpInputKeepsItsDigits() {
    assertThat(
            api.post(
                    "/mcp",
                    runCode("'code': 'str(inputs)', 'input': [0.1234567890123456789012, -0.0]"))
                .at("/result/content/0/text"))
        .contains("0.1234567890123456789012", "-0.0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      no/such    | {}                 | -32601
      tools/call | {'name': 'absent'} | -32602
      tools/call | []                 | -32602
      tools/list | {'cursor': 'x'}    | -32602
          initialize | 'text'             | -32602
          initialize | null               | -32602
          initialize | {'protocolVersion': {}} | -32602
      """)
  void aBadMcpRequestGetsItsJsonRpcCode(String method, String params, String code) {
    assertThat(api.post("/mcp", request(method, params)).at("/error/code")).isEqualTo(code);
  }

  @ParameterizedTest
  @ValueSource(strings = {"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"})
  void mcpAgreesToEachRevision(String revision) {
    assertThat(greet(revision).at("/result/protocolVersion")).isEqualTo(revision);
  }

  @Test
  void aRefusedMcpCallLeavesNoNewSession() {
    for (int i = 0; i < 4; i++) {
      assertThat(
              api.post(
                      "/mcp",
                      runCode("'code': '1', 'session': 'new', 'limits': {'memoryBytes': 1000}"))
                  .at("/result/content/0/text"))
          .contains("memoryBytes");
    }
  }

  @Test
  void mcpOffersNoStreamToListenTo() {
    Api.Answer answer = api.get("/mcp");
    assertThat(answer.status()).isEqualTo(405);
    assertThat(answer.headers().firstValue("Allow")).contains("POST");
  }

  @Test
  void pistonFilesAreDecodedAsNodeDecodesThem() {
    String body =
        """
        {'language': 'python', 'version': '*', 'files': [
          {'content': 'import sys; print(*open(sys.argv[1], sys.argv[2]).read())', 'encoding': 'utf-8'},
          {'name': 'data', 'content': '-_8', 'encoding': 'base64'}], 'args': ['data', 'rb']}""";
    assertThat(api.post("/api/v2/execute", body).at("/run/stdout")).isEqualTo("251 255\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          js         | module.exports = (list) => list.length | 0   | null
          js         | while (false)                          | 1   | RE
          python3.12 | len(bytearray(150_000_000))            | 0   | null
          py         | raise SystemExit(-1)                   | 255 | RE
          py         | raise SystemExit(256)                  | 0   | null
          """)
  void aPistonProgramEndsAsAProcessWould(
      String language, String code, String exitCode, String status) {
    Api.Answer answer = piston(language, code, ", 'run_memory_limit': -1, 'run_timeout': 30000");
    assertThat(answer.at("/run/code")).as(answer.text()).isEqualTo(exitCode);
    assertThat(answer.at("/run/status")).isEqualTo(status);
  }

  @Test
  void aPistonRefusalNamesPistonsField() {
    assertThat(piston("py", "1", ", 'run_memory_limit': 1000000000").at("/message"))
        .startsWith("run_memory_limit: ");
  }

  @Test
  void pistonReportsThePythonThatRuns() {
    Api.Answer answer =
        api.post(
            "/api/v2/execute",
            "{'language': 'py', 'version': '3', 'files': [{'content': 'import sys; print(sys.version)'}]}");
    assertThat(answer.at("/run/stdout")).startsWith(answer.at("/version") + " ");
  }
}
