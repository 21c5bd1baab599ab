package dev.cloche.checks.clients;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class E2bTest extends WithServer {
  @ParameterizedTest
  @CsvSource({"python3, python/e2b_sdk.py", "node, javascript/e2b-sdk.js"})
  void aSandboxIsAnIsolateByDefault(String program, String script) throws IOException {
    serve("");

    assertThat(run(program, CLIENTS.resolve(script))).doesNotContain("Error");
  }

  @ParameterizedTest
  @CsvSource({"python3, python/e2b_sdk.py", "node, javascript/e2b-sdk.js"})
  void aTemplateMayNameAContainersImage(String program, String script) throws IOException {
    assumeEngine();
    serve("");

    assertThat(run(program, CLIENTS.resolve(script), "dev")).doesNotContain("Error");
  }

  @Test
  @EnabledIfSystemProperty(
      named = "cloche.bundle",
      matches = ".+",
      disabledReason = "-Pdata builds the data libraries")
  void theQuickStartReturnsAChartInBothLanguages() throws IOException {
    serve(
        "libraries: {paths: ['%s'], cache: '%s'}"
            .formatted(
                System.getProperty("cloche.bundle"), System.getProperty("cloche.bundleCache")));

    assertThat(
            run("python3", CLIENTS.resolve("python/e2b_chart.py"))
                + run("node", CLIENTS.resolve("javascript/e2b-chart.js")))
        .doesNotContain("Error");
  }

  @Test
  void aTokenOpensOnlyItsOwnSandbox() throws IOException {
    serve("");
    var json = new ObjectMapper();
    List<JsonNode> sandboxes = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      sandboxes.add(
          json.readTree(
              run(
                  "curl",
                  "-s",
                  "-H",
                  "X-API-Key: a",
                  "-d",
                  "{\"templateID\": \"base\"}",
                  url + "/e2b/sandboxes")));
    }
    String token = sandboxes.get(0).get("envdAccessToken").asText();

    assertThat(health(sandboxes.get(0), token)).isEqualTo("204");
    assertThat(health(sandboxes.get(1), token)).isEqualTo("502");
    assertThat(
            health(
                sandboxes.get(0),
                token.replaceFirst(
                    "^61", HexFormat.of().formatHex("another-tenant".getBytes(UTF_8)))))
        .isEqualTo("401");
    assertThat(health(sandboxes.get(0), "a")).isEqualTo("401");
    assertThat(run("curl", "-s", "-H", "Authorization: Bearer " + token, url + "/v1/sessions"))
        .contains("401");
  }

  private String health(JsonNode sandbox, String token) throws IOException {
    return run(
        "curl",
        "-s",
        "-o",
        "body",
        "-w",
        "%{http_code}",
        "-H",
        "E2b-Sandbox-Id: " + sandbox.get("sandboxID").asText(),
        "-H",
        "X-Access-Token: " + token,
        url + "/e2b/health");
  }
}
