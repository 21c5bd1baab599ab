package dev.cloche.server.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class McpCommandTest {
  private static String call(int id, String code) {
    return """
        {"jsonrpc": "2.0", "id": %d, "method": "tools/call", "params": {"name": "run_code", "arguments": {"language": "javascript", "code": "%s"}}}\r
        """
        .formatted(id, code);
  }

  @Test
  void aMalformedRequestEndsNothingAndALargeOneIsAnswered() {
    String malformed = call(1, "1").replace("\"arguments\"", "\"_meta\": 5, \"arguments\"");
    String large =
        call(2, "input.length")
            .replace("\"code\"", "\"input\": \"" + "x".repeat(21_000_000) + "\", \"code\"");
    assertThat(Invocation.of(Map.of(), malformed + large, "mcp").out().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("-32602"),
            second -> assertThat(second).contains("21000000"));
  }

  @Test
  void aRequestThatIsNotJsonRpcIsAnsweredByItsIdAndAResponseIsNot() {
    String lines =
        "{\"id\": 2, \"method\": \"ping\"}\n{\"jsonrpc\": \"2.0\", \"id\": null, \"error\": {}}\n[]\n";
    assertThat(Invocation.of(Map.of(), lines, "mcp").out().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("\"id\":2", "-32600"),
            second -> assertThat(second).contains("-32600").doesNotContain("\"id\""));
  }

  @Test
  void allIsAnsweredBeforeTheEndButWhatWasCancelled() {
    String cancel =
        "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\": 1}}\n";
    Invocation mcp =
        Invocation.of(
            Map.of(),
            "\uFEFF" + call(1, "for (;;);") + "not json\n" + cancel + call(2, "6 * 7"),
            "mcp");
    assertThat(mcp.out().lines())
        .satisfiesExactly(
            first -> assertThat(first).contains("-32700"),
            second -> assertThat(second).contains("\"id\":2", "42"));
    assertThat(mcp.status()).isZero();
  }
}
