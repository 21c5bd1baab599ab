package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cloche.server.internal.cli.Main;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.config.Tenant;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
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
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The server as a process of its own. */
class ProcessTest {
  private static final String CONFIG = "keyValue: {kv: {}}\nserver: {warmUp: 1ms%s}\n";

  @TempDir Path folder;
  private final List<Process> processes = new ArrayList<>();

  static List<String> cloche(String... arguments) {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return Stream.concat(
            Stream.of(
                java, "-Xmx1g", "-cp", System.getProperty("java.class.path"), Main.class.getName()),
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
    if (OS.LINUX.isCurrentOs()) {
      // A build under nohup would have the server ignore SIGHUP.
      command.addAll(0, List.of("env", "--default-signal=HUP"));
    }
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
  void readinessFailsForAWhileBeforeAnyRequestIsRefused() throws Exception {
    Api api = serve(CONFIG.formatted(", drainDelay: PT3S"));
    Api.eventually(() -> api.get("/readyz").status() == 200);

    processes.get(0).toHandle().destroy();

    Api.eventually(() -> api.get("/readyz").status() == 503);
    Api.Answer late = api.run("js", "7");
    assertThat(late.at("/value")).isEqualTo("7");
    assertThat(late.headers().firstValue("Connection")).contains("close");
    assertThat(processes.get(0).waitFor(20, TimeUnit.SECONDS)).isTrue();
  }

  @Test
  void sighupReloads() throws Exception {
    Api api = serve(CONFIG.formatted(""));
    Files.writeString(folder.resolve("c.yaml"), CONFIG.formatted("").replace("kv:", "store:"));

    new ProcessBuilder("kill", "-HUP", String.valueOf(processes.get(0).pid())).start().waitFor();

    Api.eventually(() -> api.run("js", "typeof store").at("/value").equals("object"));
  }

  @Test
  void aCallThatHadAnEffectIsOnRecordAfterAKill() throws Exception {
    Api first = serve(CONFIG.formatted(""));
    var unanswered =
        first.sendLater(
            "POST", "/v1/run", "{'language': 'js', 'code': 'await kv.set(`begun`, 1); for (;;);'}");
    Api.eventually(() -> first.run("js", "kv.get(`begun`)").at("/value").equals("1"));
    endProcesses();

    assertThatThrownBy(unanswered::join).hasCauseInstanceOf(IOException.class);
    assertThat(serve(CONFIG.formatted("")).get("/v1/audit?limit=1000").json().get("records"))
        .filteredOn(record -> record.get("code").asText().contains("for (;;)"))
        .singleElement()
        .extracting(record -> record.get("status").asText())
        .isEqualTo("started");
  }

  @Test
  void oneTenantsSleepersLeaveRoomForAnotherAndAllRun() throws Exception {
    Api api =
        serve(
            "server: {warmUp: 1ms}\ntenants: {a: {keys: ['%s']}, b: {keys: ['%s']}}"
                .formatted(Api.hashOf("a"), Api.hashOf("b")));
    var sleepers =
        Stream.generate(
                () ->
                    api.as("a")
                        .sendLater(
                            "POST",
                            "/v1/run",
                            "{'language': 'py', 'code': 'import time; x = [7]; time.sleep(5); x'}"))
            .limit(32)
            .toList();

    for (int call = 0; call < 40; call++) {
      assertThat(api.as("b").run("py", "1").at("/status")).isEqualTo("ok");
      Thread.sleep(50);
    }
    assertThat(sleepers)
        .allSatisfy(sleeper -> assertThat(sleeper.join().at("/value")).isEqualTo("[7]"));
  }

  @Test
  void largeFilesAreStreamedOrRefusedAndNeverExhaustTheHeap() throws Exception {
    Api api = serve("server: {warmUp: 1ms}\nceilings: {fileBytes: 128MiB}");
    String job =
        "{\"language\": \"py\", \"limits\": {\"fileBytes\": 134217728}, \"code\": \"for name in 'ab':\\n with open(name, 'wb') as f:\\n  for _ in range(60): f.write(bytes(1 << 20))\"}";
    var request =
        HttpRequest.newBuilder(URI.create(api.url() + "/v1/run"))
            .POST(HttpRequest.BodyPublishers.ofString(job))
            .build();
    var client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    var three =
        Stream.generate(() -> client.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream()))
            .limit(3)
            .toList();

    for (var answer : three) {
      try (InputStream body = answer.join().body()) {
        assertThat(new String(body.readNBytes(100), UTF_8))
            .containsPattern("\"status\":\"(ok|overloaded)\"");
        body.transferTo(OutputStream.nullOutputStream());
      }
    }
    try (InputStream alone =
        client.send(request, HttpResponse.BodyHandlers.ofInputStream()).body()) {
      assertThat(alone.transferTo(OutputStream.nullOutputStream())).isGreaterThan(160 << 20);
    }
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
