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
  void allIsAnsweredBeforeTheEndButWhatWasCancelled() {
    String cancel =
        "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\": 1}}\n";
    Invocation mcp =
        Invocation.of(
            Map.of(),
            "\uFEFF" + call(1, "for (;;);") + "not json\n" + cancel + call(2, "6 * 7"),
            "mcp");
    assertThat(mcp.out().lines()).singleElement().asString().contains("\"id\":2", "42");
    assertThat(mcp.err()).contains("skipped a line");
    assertThat(mcp.status()).isZero();
  }
}
