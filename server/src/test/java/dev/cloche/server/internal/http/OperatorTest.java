package dev.cloche.server.internal.http;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OperatorTest {
  @TempDir Path folder;
  @AutoClose private TestServer running;
  private Api operator;
  private Api acme;

  private static String config(String key, String grants, String server) {
    return "tenants: {acme: {keys: ['%s'], %s}}\nserver: {operatorKeys: ['%s'], %s}"
        .formatted(Api.hashOf(key), grants, Api.hashOf("op"), server);
  }

  @BeforeEach
  void serve() throws IOException {
    running = new TestServer(folder, config("a", "keyValue: {kv: {}}", ""));
    operator = running.api.as("op");
    acme = running.api.as("a");
  }

  private Api.Answer reload(String yaml) throws IOException {
    Files.writeString(running.configFile, yaml);
    return operator.post("/operator/reload", "");
  }

  @Test
  void onlyAnOperatorSeesMetricsByTenantOrReloads() {
    acme.run("js", "1");

    assertThat(operator.get("/operator/metrics").text())
        .contains(
            "cloche_tenant_calls_total{status=\"ok\",tenant=\"acme\",tier=\"isolate\"} 1.0",
            "cloche_tenant_memory_in_use_bytes{tenant=\"acme\"}");
    assertThat(running.api.get("/metrics").text()).doesNotContain("acme");
    for (Api other : List.of(acme, running.api, acme.as(Api.hashOf("op")))) {
      assertThat(other.get("/operator/metrics").status()).isEqualTo(401);
      assertThat(other.post("/operator/reload", "").status()).isEqualTo(401);
    }
    assertThat(operator.run("js", "1").status()).isEqualTo(401);
  }

  @Test
  void keysQuotasAndGrantsChangeUnderWhatIsOpen() throws Exception {
    String session =
        "/v1/sessions/" + acme.post("/v1/sessions", "{'language': 'js'}").at("/id") + "/run";
    String program =
        "/v1/programs/"
            + acme.post(
                    "/v1/programs",
                    "{'language': 'js', 'code': 'export default () => kv.get(`k`)'}")
                .at("/id")
            + "/call";
    acme.post(session, "{'code': 'var kept = 7'}");
    var slow =
        acme.sendLater(
            "POST",
            "/v1/run",
            "{'language': 'js', 'code': 'await kv.set(`k`, 1); await new Promise(r => setTimeout(r, 1500)); kv.get(`k`)'}");
    Api.eventually(() -> acme.post(program, "{}").at("/value").equals("1"));

    assertThat(reload(config("b", "keyValue: {other: {}}, quotas: {maxSessions: 1}", "")).status())
        .isEqualTo(200);

    Api renewed = acme.as("b");
    assertThat(acme.run("js", "1").status()).isEqualTo(401);
    assertThat(slow.get().at("/value")).isEqualTo("1");
    assertThat(renewed.post(session, "{'code': 'kept + await other.get(`k`)'}").at("/value"))
        .isEqualTo("8");
    assertThat(renewed.post(program, "{}").at("/status")).isEqualTo("error");
    assertThat(renewed.post("/v1/sessions", "{'language': 'js'}").status()).isEqualTo(429);
    assertThat(renewed.post("/mcp", "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/list'}").text())
        .contains("other");
  }

  @Test
  void aDatabaseThatAFailedReloadOpenedCanStillBeCorrected() throws IOException {
    String databases = "\ndatabases: {d: {url: 'jdbc:h2:mem:%s'}}";

    assertThat(
            reload(
                    config("a", "keyValue: {kv: {database: d}}, maxLifetime: soon", "")
                        + databases.formatted("typo"))
                .status())
        .isEqualTo(422);
    assertThat(
            reload(config("a", "keyValue: {kv: {database: d}}", "") + databases.formatted("meant"))
                .status())
        .isEqualTo(200);
    assertThat(reload(config("a", "keyValue: {kv: {database: d}}", "")).status()).isEqualTo(422);
    assertThat(acme.run("js", "kv.set(`k`, 1)").at("/status")).isEqualTo("ok");
  }

  @Test
  void aFileThatIsWrongOrNeedsARestartChangesNothing() throws IOException {
    assertThat(reload(config("b", "surprise: 1", "")).at("/detail"))
        .contains("Nothing was changed", "tenants.acme.surprise");
    assertThat(reload(config("b", "", "maxBodyBytes: 1MiB")).at("/detail"))
        .contains("maxBodyBytes takes a restart");
    assertThat(reload(config("op", "", "")).at("/detail")).contains("also a tenant's");

    assertThat(acme.run("js", "kv.set(`k`, 1)").at("/status")).isEqualTo("ok");
  }
}
