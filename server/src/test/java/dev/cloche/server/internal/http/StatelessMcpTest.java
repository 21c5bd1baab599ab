package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatelessMcpTest {
  @AutoClose private static TestServer running;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    running = new TestServer(folder, "{}");
  }

  private static String request(String method, String version, String params) {
    return "{'jsonrpc': '2.0', 'id': 1, 'method': '%s', 'params': {%s '_meta': {'io.modelcontextprotocol/protocolVersion': '%s', 'io.modelcontextprotocol/clientCapabilities': {}}}}"
        .formatted(method, params, version);
  }

  @ParameterizedTest
  @CsvSource({
    "tools/list, 2026-07-28, tools/call, 2026-07-28, 400, -32020",
    "tools/list, 2026-07-28, tools/list, 2025-11-25, 400, -32020",
    "tools/list, 2099-01-01, tools/list, 2099-01-01, 400, -32022",
    "ping,       2026-07-28, ping,       2026-07-28, 404, -32601"
  })
  void aFaultHasItsStatusAndCode(
      String method,
      String version,
      String methodHeader,
      String versionHeader,
      int status,
      String code) {
    Api.Answer answer =
        running.api.send(
            "POST",
            "/mcp",
            request(method, version, ""),
            "Mcp-Method",
            methodHeader,
            "MCP-Protocol-Version",
            versionHeader);

    assertThat(answer.status()).isEqualTo(status);
    assertThat(answer.at("/error/code")).isEqualTo(code);
  }

  @Test
  void aClientCancelsByDisconnecting() throws Exception {
    String body =
        request(
                "tools/call",
                "2026-07-28",
                "'name': 'run_code', 'arguments': {'language': 'javascript', 'code': 'for (;;);'},")
            .replace('\'', '"');
    Socket client =
        running.api.raw(
            "POST /mcp HTTP/1.1\nHost: localhost\nMCP-Protocol-Version: 2026-07-28\nMcp-Method: tools/call\nMcp-Name: run_code\nContent-Length: %d\n\n%s"
                .formatted(body.length(), body));
    Thread.sleep(500);
    client.close();

    Api.eventually(() -> running.api.get("/v1/audit").text().contains("\"cancelled\""));
  }

  @Test
  void aCallEndsByDefaultBeforeAClientsMinuteIsUp() {
    Api.Answer tools =
        running.api.send(
            "POST",
            "/mcp",
            request("tools/list", "2026-07-28", ""),
            "Mcp-Method",
            "tools/list",
            "MCP-Protocol-Version",
            "2026-07-28");

    assertThat(tools.at("/result/tools/0/description")).contains("50 s in all");
    assertThat(tools.at("/result/cacheScope")).isEqualTo("private");
  }
}
