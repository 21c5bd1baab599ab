package dev.cloche.checks.containers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * The chart's two replicas, through their service. Each request has a new connection, and so may
 * reach either.
 */
@EnabledIfEnvironmentVariable(
    named = "CLOCHE_TEST_CLUSTER",
    matches = ".+",
    disabledReason = "checks/containers starts a cluster")
class ChartTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Properties ports = new Properties();
  private final AtomicBoolean isUpgrading = new AtomicBoolean(true);

  @Test
  void aRollingUpgradeUnderLoadDropsNoRequestSessionOrWorkspace() throws Exception {
    ports.load(new StringReader(Files.readString(Path.of(WithEngine.CLUSTER, "ports"))));
    String hour = "'idleTimeoutMs': 3600000, 'maxLifetimeMs': 3600000";
    String session =
        "/v1/sessions/" + ask("POST", "/v1/sessions", "{'language': 'js'}").get("id").asText();
    String workspace =
        "/v1/workspaces/" + ask("POST", "/v1/workspaces", "{" + hour + "}").get("id").asText();
    ask("POST", session + "/run", "{'code': 'let n = 0'}");
    ask("POST", workspace + "/cells", "{'language': 'py', 'code': 'n = 0'}");
    String process =
        workspace
            + "/processes/"
            + ask("POST", workspace + "/processes", "{'command': 'python3 -um http.server 8000'}")
                .get("id")
                .asText();
    ask("POST", workspace + "/ports/8000/wait", "{}");
    URI preview =
        Visitor.through(
            Integer.parseInt(ports.getProperty("30081")),
            URI.create(ask("POST", workspace + "/ports", "{'port': 8000}").get("url").asText()));
    List<String> before = replicas();

    List<CompletableFuture<Integer>> clients =
        List.of(
            repeat(
                20,
                count ->
                    assertThat(
                            valueOf(
                                "/v1/run",
                                "{'language': 'js', 'code': 'input', 'input': " + count + "}"))
                        .isEqualTo(count)),
            repeat(
                50,
                count -> assertThat(valueOf(session + "/run", "{'code': '++n'}")).isEqualTo(count)),
            repeat(
                1000,
                count ->
                    assertThat(
                            valueOf(
                                workspace + "/cells", "{'language': 'py', 'code': 'n += 1; n'}"))
                        .isEqualTo(count)),
            repeat(
                1000,
                count ->
                    assertThat(ask("GET", process, null).get("status").asText())
                        .isEqualTo("running")),
            repeat(
                5000,
                count ->
                    assertThat(
                            valueOf(
                                "/v1/run",
                                "{'language': 'py', 'code': '42', 'needs': ['processes']}"))
                        .isEqualTo(42)),
            repeat(200, count -> assertThat(Visitor.statusOf(preview)).isEqualTo(200)));
    try {
      WithEngine.clusterTool(
          "helm",
          "upgrade",
          "cloche",
          System.getProperty("cloche.root") + "/deploy/chart",
          "--namespace",
          "cloche",
          "--reuse-values",
          "--set",
          "podAnnotations.upgrade=u" + System.nanoTime(),
          "--wait",
          "--timeout",
          "10m");
      for (int tries = 0; !Collections.disjoint(replicas(), before); tries++) {
        assertThat(tries).as("tries").isLessThan(100);
        Thread.sleep(2000);
      }
    } finally {
      isUpgrading.set(false);
    }

    List<Integer> counts = clients.stream().map(CompletableFuture::join).toList();
    System.out.println("Answered during the upgrade: " + counts);
    assertThat(counts).allMatch(count -> count > 1);
    assertThat(before).hasSize(2).hasSameSizeAs(replicas());
    assertThat(ask("GET", process, null).get("stdout").asText()).contains("Serving HTTP");
    ask("DELETE", workspace, null);
    assertThat(Visitor.statusOf(preview)).isNotEqualTo(200);
  }

  private static List<String> replicas() throws Exception {
    return WithEngine.kubectl(
            "get",
            "pods",
            "--namespace",
            "cloche",
            "--selector",
            "app.kubernetes.io/name=cloche",
            "--output",
            "name")
        .lines()
        .toList();
  }

  /** Goes on until once after the upgrade, and returns how often it has run. */
  private CompletableFuture<Integer> repeat(int pauseMillis, IntConsumer step) {
    return CompletableFuture.supplyAsync(
        () -> {
          int count = 0;
          for (boolean goesOn = true; goesOn; LockSupport.parkNanos(pauseMillis * 1_000_000L)) {
            goesOn = isUpgrading.get();
            step.accept(++count);
          }
          return count;
        },
        work -> new Thread(work).start());
  }

  private int valueOf(String path, String body) {
    JsonNode result = ask("POST", path, body);
    assertThat(result.get("status").asText()).as(result.toString()).isEqualTo("ok");
    return result.get("value").asInt();
  }

  /** It never tries again, as some clients silently would. */
  private JsonNode ask(String method, String path, String body) {
    String json = body == null ? "" : body.replace('\'', '"');
    String request =
        "%s %s HTTP/1.0\r\nAuthorization: Bearer a\r\nContent-Length: %d\r\n\r\n%s"
            .formatted(method, path, json.length(), json);
    try (var socket =
        new Socket(
            InetAddress.getLoopbackAddress(), Integer.parseInt(ports.getProperty("30080")))) {
      socket.setSoTimeout(120_000);
      socket.getOutputStream().write(request.getBytes(UTF_8));
      String answer = new String(socket.getInputStream().readAllBytes(), UTF_8);
      assertThat(answer).as(method + " " + path).startsWith("HTTP/1.1 20");
      return JSON.readTree(answer.substring(answer.indexOf("\r\n\r\n")));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
