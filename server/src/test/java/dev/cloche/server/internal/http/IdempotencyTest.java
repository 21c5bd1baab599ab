package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdempotencyTest {
  private static final String COUNT =
      "{'language': 'js', 'code': 'const n = (await kv.get(input) ?? 0) + 1; await kv.set(input, n); %s; n', 'input': '%s'}";

  @AutoClose private static TestServer first;
  @AutoClose private static TestServer second;
  private final String key = UUID.randomUUID().toString();

  @BeforeAll
  static void start(@TempDir Path one, @TempDir Path other) throws IOException {
    String yaml =
        """
        databases: {shared: {url: "%s"}}
        server: {database: shared}
        tenants: {a: {keys: ["%s"], keyValue: {kv: {}}}, b: {keys: ["%s"], keyValue: {kv: {}}}}
        """
            .formatted(
                requireNonNullElse(System.getenv("CLOCHE_TEST_POSTGRES"), "jdbc:h2:mem:receipts"),
                Api.hashOf("a"),
                Api.hashOf("b"));
    first = new TestServer(one, yaml);
    second = new TestServer(other, yaml);
  }

  private Api.Answer post(TestServer server, String tenant, String path, String body) {
    return server.api.as(tenant).send("POST", path, body, "Idempotency-Key", key);
  }

  @Test
  void aRetryOnAnyServerGetsTheFirstAnswerAndNobodyElseDoes() {
    String job = COUNT.formatted("", key);
    Api.Answer answer = post(first, "a", "/v1/run", job);

    Api.Answer again = post(second, "a", "/v1/run", job);

    assertThat(again.text()).isEqualTo(answer.text());
    assertThat(again.headers().firstValue("Idempotent-Replayed")).contains("true");
    assertThat(first.api.as("a").post("/v1/run", job).at("/value")).isEqualTo("2");
    assertThat(post(first, "b", "/v1/run", job).at("/id")).isNotEqualTo(answer.at("/id"));
    assertThat(post(first, "a", "/v1/run?user=u", job).status()).isEqualTo(422);
    assertThat(post(first, "a", "/v1/run", job + " ").status()).isEqualTo(422);
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/json", "text/event-stream"})
  void aCallOutlivesAClientThatHasGoneAndIsRefusedMeanwhile(String type) throws Exception {
    String job =
        COUNT
            .formatted("await new Promise(done => setTimeout(done, 2000)); console.log(1)", key)
            .replace('\'', '"');
    Supplier<Api.Answer> retry =
        () ->
            second.api.as("a").send("POST", "/v1/run", job, "Idempotency-Key", key, "Accept", type);
    Socket gone =
        first.api.raw(
            "POST /v1/run HTTP/1.1\nHost: localhost\nAuthorization: a\nAccept: %s\nIdempotency-Key: %s\nContent-Length: %d\n\n%s"
                .formatted(type, key, job.length(), job));
    Api.eventually(
        () ->
            first
                .api
                .as("a")
                .post(
                    "/v1/run",
                    "{'language': 'js', 'code': 'await kv.get(input)', 'input': '" + key + "'}")
                .at("/value")
                .equals("1"));
    gone.close();

    assertThat(retry.get().status()).isEqualTo(409);
    Api.eventually(() -> retry.get().status() != 409);
    assertThat(retry.get().text()).contains("\"status\":\"ok\",\"tier\":\"isolate\",\"value\":1,");
  }

  @Test
  void aRefusalFreesTheKeyAndAHugeAnswerIsNotRunAgain() {
    assertThat(post(first, "a", "/v1/run", "{'language': 'cobol', 'code': ''}").status())
        .isEqualTo(400);
    String huge = "{'language': 'js', 'code': 'input.repeat(2e6)', 'input': 'x'}";

    assertThat(post(first, "a", "/v1/run", huge).at("/value")).hasSize(2_000_000);
    assertThat(post(second, "a", "/v1/run", huge).status()).isEqualTo(410);
  }
}
