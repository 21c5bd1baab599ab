package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.server.internal.cli.Main;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.config.Tenant;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server as a process of its own. */
class ProcessTest {
  private static final String CONFIG = "keyValue: {kv: {}}\nserver: {warmUp: 1ms%s}\n";

  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  static List<String> cloche(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.concat(
            Stream.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName()),
            Stream.of(arguments))
        .toList();
  }

  @AfterEach
  void endProcesses() throws InterruptedException {
    for (Process process : processes) {
      process.destroyForcibly().waitFor();
    }
  }

  private String firstLineOf(String yaml, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            cloche(
                "serve",
                "--port",
                "0",
                "--config",
                Files.writeString(folder.resolve("c.yaml"), yaml).toString()));
    command.addAll(List.of(options));
    processes.add(0, new ProcessBuilder(command).redirectErrorStream(true).start());
    return processes.get(0).inputReader(UTF_8).readLine();
  }

  private Api serve(String yaml) throws IOException {
    String line = firstLineOf(yaml);
    assertThat(line).startsWith("Listening on ");
    return new Api(line.substring("Listening on ".length()), null);
  }

  @Test
  void anAcknowledgedWriteSurvivesAKill() throws Exception {
    Api first = serve(CONFIG.formatted(""));
    assertThat(firstLineOf(CONFIG.formatted(""))).contains("another server uses this data folder");
    first.run("js", "kv.set(`k`, 0)");
    String id = first.run("js", "kv.set(`k`, 1)").at("/id");
    endProcesses();
    Api second = serve(CONFIG.formatted(""));
    assertThat(second.get("/v1/audit/" + id).at("/status")).isEqualTo("ok");
    assertThat(second.run("js", "kv.get(`k`)").at("/value")).isEqualTo("1");
  }

  @Test
  void serversSharePostgresql() throws Exception {
    String url = System.getenv("CLOCHE_TEST_POSTGRES");
    assumeTrue(
        url != null || System.getenv("CI") != null, "CLOCHE_TEST_POSTGRES names no database");
    String yaml =
        CONFIG.formatted(", database: shared")
            + "databases: {shared: {url: {env: CLOCHE_TEST_POSTGRES}}}\ntenant: "
            + UUID.randomUUID();
    Api first = serve(yaml);
    Api second = serve(yaml);
    String id = first.run("js", "kv.set(`k`, 1)").at("/id");
    processes.get(1).destroyForcibly().waitFor();
    assertThat(second.get("/v1/audit").at("/records/0/id")).isEqualTo(id);
    assertThat(second.run("js", "kv.get(`k`)").at("/value")).isEqualTo("1");
  }

  @Test
  void sigtermLetsCallsFinishAndRefusesNewOnes() throws Exception {
    Api api = serve(CONFIG.formatted(""));
    var slow =
        api.sendLater(
            "POST",
            "/v1/run",
            "{'language': 'js', 'code': 'await kv.set(`begun`, 1); await new Promise(r => setTimeout(r, 4000)); 7'}");
    Api.eventually(() -> api.run("js", "kv.get(`begun`)").at("/value").equals("1"));
    processes.get(0).toHandle().destroy();
    Api.eventually(() -> api.run("js", "1").status() == 503);
    assertThat(api.get("/readyz").status()).isEqualTo(503);
    assertThat(slow.get().at("/value")).isEqualTo("7");
    assertThat(processes.get(0).waitFor(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void anUnsafeOrUselessSetUpIsRefused() throws Exception {
    assertThat(firstLineOf("{}", "--host", "0.0.0.0")).contains("only on loopback");
    assertThat(processes.get(0).waitFor()).isEqualTo(2);
    assertThat(firstLineOf("tenants: {a: {keys: [hunter2]}}"))
        .contains("tenants.a.keys[0]", "hash")
        .doesNotContain("hunter2");
    processes.get(0).waitFor();
    assertThat(firstLineOf("tenants: {a: {}}")).contains("nobody could call");
  }

  @Test
  void theExampleConfigurationIsValid() {
    PrintStream log = System.err;
    Path example = Path.of(System.getProperty("cloche.root"), "examples/server/cloche.yaml");
    try (Config config =
        ConfigReader.readForServer(
            example, folder, Map.of("ACME_KEY_HASH", Api.hashOf("k")), log)) {
      assertThat(config.tenants()).extracting(Tenant::name).containsExactly("acme", "visitors");
    }
  }
}
