package dev.cloche.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Against a mock of an engine, which refuses whatever it has no answer for. */
class FaultyEngineTest {
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final List<String> bodies = new CopyOnWriteArrayList<>();
  private final Map<String, String> answers =
      new HashMap<>(
          Map.of(
              "/version", "{'ApiVersion': '1.52'}",
              "/v1.52/containers/json", "[]",
              "/v1.52/images/a--b/json", "{'Id': 'sha256:1234'}",
              "/v1.52/containers/create", "{'Id': 'abc'}",
              "/v1.52/containers/abc", "{}"));

  private String errorOfAJob() throws IOException {
    HttpServer engine =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    engine.createContext(
        "/",
        exchange -> {
          String path = exchange.getRequestURI().getPath();
          requests.add(exchange.getRequestMethod() + " " + path);
          if (path.endsWith("/create")) {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          }
          byte[] json = answers.getOrDefault(path, "{}").replace('\'', '"').getBytes(UTF_8);
          exchange.sendResponseHeaders(answers.containsKey(path) ? 200 : 403, json.length);
          try (var body = exchange.getResponseBody()) {
            body.write(json);
          }
        });
    engine.start();
    var containers =
        Containers.builder().engine("tcp://127.0.0.1:" + engine.getAddress().getPort());
    try (Sandbox sandbox =
        Sandbox.builder()
            .containers(containers.image("odd", "a--b").build())
            .quotas(Quotas.defaults().maxContainers(1))
            .build()) {
      return sandbox.run(Job.shell("true").environment("odd")).error().orElseThrow().message();
    } finally {
      engine.stop(0);
    }
  }

  @Test
  void aContainerWhoseLimitWasDroppedIsRemovedAndNeverStarted() throws IOException {
    answers.put("/v1.52/containers/create", "{'Id': 'abc', 'Warnings': ['PIDs limit discarded.']}");

    assertThat(errorOfAJob()).endsWith("PIDs limit discarded.");
    assertThat(requests).endsWith("POST /v1.52/containers/create", "DELETE /v1.52/containers/abc");
  }

  @Test
  void aRefusedStreamIsTheEnginesFault() throws IOException {
    assertThat(errorOfAJob()).startsWith("The container engine refused");
    assertThat(requests)
        .endsWith("POST /v1.52/containers/abc/attach", "DELETE /v1.52/containers/abc");
  }

  @Test
  void volumesAreCappedUnderTheNamesAndInTheDigitsThatTheEngineKnows() throws IOException {
    answers.put(
        "/v1.52/images/a--b/json",
        "{'Id': 'sha256:1234', 'Config': {'Volumes': {'/data//./x/': {}, '/work/': {}}}}");
    Locale usual = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("ar-EG"));
    try {
      errorOfAJob();
    } finally {
      Locale.setDefault(usual);
    }

    assertThat(bodies)
        .singleElement()
        .asString()
        .containsPattern("\"/data/x\":\"[^\"]*size=1048576")
        .doesNotContain("\"/work/\"");
  }

  @Test
  void anImageWithARelativeVolumeIsRefusedByName() throws IOException {
    answers.put(
        "/v1.52/images/a--b/json", "{'Id': 'sha256:1234', 'Config': {'Volumes': {'data': {}}}}");

    assertThat(errorOfAJob()).contains("volume data");
  }
}
