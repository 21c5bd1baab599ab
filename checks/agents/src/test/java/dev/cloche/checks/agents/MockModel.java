package dev.cloche.checks.agents;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Speaks OpenAI's chat API. It sends its programs in turn, and then repeats the last answer that it
 * got.
 */
final class MockModel implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  MockModel(String... programs) throws IOException {
    server.createContext(
        "/",
        exchange -> {
          int turn = requests.size();
          requests.add(JSON.readTree(exchange.getRequestBody()));
          boolean calls = turn < programs.length;
          Map<String, ?> message =
              calls
                  ? callOf(turn, programs[turn])
                  : Map.of("role", "assistant", "content", answerIn(turn));
          var choice =
              Map.of(
                  "index", 0, "message", message, "finish_reason", calls ? "tool_calls" : "stop");
          byte[] body =
              JSON.writeValueAsBytes(
                  Map.of(
                      "id",
                      "c",
                      "object",
                      "chat.completion",
                      "created",
                      1,
                      "model",
                      "mock",
                      "choices",
                      List.of(choice)));
          exchange.getResponseHeaders().set("Content-Type", "application/json");
          exchange.sendResponseHeaders(200, body.length);
          try (exchange) {
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/v1";
  }

  String answerIn(int request) {
    JsonNode messages = requests.get(request).get("messages");
    return messages.get(messages.size() - 1).get("content").asText();
  }

  /** The description of the only tool that it was offered. */
  String offer() {
    assertThat(requests.get(0).get("tools")).hasSize(1);
    return requests.get(0).at("/tools/0/function/description").asText();
  }

  @Override
  public void close() {
    server.stop(0);
  }

  private static Map<String, ?> callOf(int turn, String program) throws IOException {
    var function =
        Map.of("name", "run_code", "arguments", JSON.writeValueAsString(Map.of("code", program)));
    return Map.of(
        "role",
        "assistant",
        "tool_calls",
        List.of(Map.of("id", "call" + turn, "type", "function", "function", function)));
  }
}
