package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Clients and servers that others wrote. */
class ClientsTest {
  private static final Path ROOT = Path.of(System.getProperty("cloche.root"));

  @AutoClose private static TestServer running;

  @BeforeAll
  static void start(@TempDir Path folder) throws IOException {
    String yaml =
        """
        tenant: acme
        tenants:
          acme: {keys: ["%s"], keyValue: {kv: {}}, ceilings: {timeout: 20s}}
          visitors: {}
        server: {anonymous: visitors, hosts: [Cloche.example]}
        """;
    running = new TestServer(folder, yaml.formatted(Api.hashOf("t0ken-of-the-host")));
  }

  private static String run(List<String> command) throws Exception {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  private static void node(String script, List<String> arguments) throws Exception {
    run(
        Stream.concat(Stream.of("node", "src/test/clients/" + script), arguments.stream())
            .toList());
  }

  @Test
  void curlWorksAsTheReadmeShowsIt() throws Exception {
    String command =
        Files.readAllLines(ROOT.resolve("README.md")).stream()
            .filter(line -> line.startsWith("curl "))
            .findFirst()
            .orElseThrow();
    assertThat(run(List.of("sh", "-c", command.replace("localhost:8080", running.api.url()))))
        .contains("\"value\":42");
  }

  @ParameterizedTest
  @ValueSource(strings = {"handshake", "stateless"})
  void mcpOverHttp(String revision) throws Exception {
    node("mcp.js", List.of(revision, running.api.url() + "/mcp", "t0ken-of-the-host"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"handshake", "stateless"})
  void mcpOverStdio(String revision) throws Exception {
    node(
        "mcp.js",
        Stream.concat(
                Stream.of(revision),
                ProcessTest.cloche("mcp", "--config", running.configFile.toString()).stream())
            .toList());
  }

  @Test
  void mcpOverStdioAnswersWhatCameBeforeTheEndOfInput() throws Exception {
    Process process = new ProcessBuilder(ProcessTest.cloche("mcp")).start();
    try (var requests = process.outputWriter(UTF_8)) {
      requests.write(
          """
          {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
          {"jsonrpc":"2.0","method":"notifications/initialized"}

          not a message
          {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"run_code","arguments":{"language":"python","code":"6 * 7"}}}
          """);
    }
    assertThat(process.inputReader(UTF_8).lines())
        .hasSize(3)
        .last()
        .asString()
        .contains("\\\"value\\\":42");
    assertThat(process.waitFor()).isZero();
  }

  @Test
  void pistonsClient() throws Exception {
    node("piston.js", List.of(running.api.url()));
  }

  @Test
  void thePlaygroundInChromium(@TempDir Path folder) throws Exception {
    Optional<Path> chromium =
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .map(place -> Path.of(place, "chromium"))
            .filter(Files::isExecutable)
            .findFirst();
    assumeTrue(chromium.isPresent() || System.getenv("CI") != null, "chromium is not on the PATH");
    String yaml =
        """
        tenants:
          acme: {keys: ["%s"], keyValue: {kv: {}}, ceilings: {timeout: 20s}, quotas: {maxContainers: 1}}
          visitors: {}
        server: {anonymous: visitors}
        containers: {engine: "unix://%s/no-engine.sock"}
        """;
    try (var server = new TestServer(folder, yaml.formatted(Api.hashOf("a-key"), folder))) {
      node("playground.js", List.of(server.api.url(), chromium.orElseThrow().toString(), "a-key"));
    }
  }

  @Test
  void aCallerIsToldWhatItsTenantHas() {
    assertThat(running.api.as("t0ken-of-the-host").get("/v1/tenant").text())
        .isEqualTo(
            """
            {"name":"acme","limits":{"timeoutMs":20000,"computeMs":30000,"memoryBytes":134217728,\
            "outputBytes":1048576,"valueBytes":8388608,"hostCalls":1000,"fileBytes":67108864},\
            "libraries":{"javascript":[],"python":[]},"bindings":["kv"],"maxLifetimeMs":86400000,"maxContainers":0}""");
  }

  @ParameterizedTest
  @CsvSource({
    "localhost:1, 200",
    "[::1], 200",
    "cloche.example, 200",
    "rebound.example, 403",
    "127.0.0.1.example, 403",
    "10.0.0.1, 403"
  })
  void aCallerWithoutAKeyMustUseTheServersOwnName(String host, String status) throws IOException {
    try (Socket socket = running.api.raw("GET /v1/bindings HTTP/1.1\nHost: " + host + "\n\n")) {
      assertThat(Api.lineOf(socket, "HTTP")).contains(status);
    }
  }

  @Test
  void anMcpServersBindingOutlastsItsNoiseAndItsEnd(@TempDir Path folder) throws IOException {
    try (var server =
        new TestServer(
            folder, "mcpServers: {local: {command: [node, src/test/clients/tools-server.js]}}")) {
      Api api = server.api;
      assertThat(api.run("py", "str(local.raw(n=1))").at("/value"))
          .contains("é漢", "12345678901234567.89");
      assertThat(api.run("py", "local.quit(n=1)").at("/error/message")).contains("did not answer");
      String many =
          "(await Promise.all(Array.from({length: 300}, (_, n) => local.double_it({n})))).at(-1).n";
      assertThat(api.run("js", many).at("/value")).isEqualTo("598");
    }
  }

  @Test
  void endpointsAndMcpServersBecomeBindingsWhoseSecretsStayOnTheHost(@TempDir Path folder)
      throws IOException {
    var endpoint = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    endpoint.createContext(
        "/",
        exchange -> {
          try (exchange) {
            var headers = exchange.getRequestHeaders();
            String body =
                "[%s, \"%s\", \"%s\"]"
                    .formatted(
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8),
                        headers.getFirst("Cloche-User"),
                        headers.getFirst("X-Key"));
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(body.contains("fail") ? 500 : 200, 0);
            exchange.getResponseBody().write(body.getBytes(UTF_8));
          }
        });
    endpoint.start();
    String yaml =
        """
        tools:
          crm:
            find:
              url: http://localhost:%d/find
              schema: '{"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}'
              secretHeaders: {X-Key: {env: TOKEN}}
        mcpServers:
          local: {command: [node, src/test/clients/tools-server.js], env: {TOKEN: {env: TOKEN}}, tools: [double-it, leak]}
          remote: {url: "%s/mcp", secretHeaders: {Authorization: {env: TOKEN, prefix: "Bearer "}}}
        """;
    try (var server =
        new TestServer(
            folder, yaml.formatted(endpoint.getAddress().getPort(), running.api.url()))) {
      Api api = server.api;
      assertThat(
              api.post("/v1/run?user=u", "{'language': 'js', 'code': 'crm.find({name: `a`})'}")
                  .at("/value"))
          .isEqualTo("[{\"name\":\"a\"},\"u\",\"[redacted]\"]");
      assertThat(api.run("js", "crm.find({name: `fail`})").at("/error/message"))
          .startsWith("The tool answered 500")
          .doesNotContain("t0ken");
      assertThat(api.run("js", "crm.find({})").at("/error/name")).isEqualTo("TypeError");
      assertThat(api.run("py", "local.double_it(n=21)").at("/value/n")).isEqualTo("42");
      assertThat(api.run("py", "local.leak(n=1)").at("/error/message"))
          .isEqualTo("bad token [redacted]");
      assertThat(api.run("js", "remote.run_code({language: `python`, code: `6 * 7`})").at("/value"))
          .contains("42");
      assertThat(api.get("/v1/bindings").text())
          .contains("double_it")
          .doesNotContain("hidden", "t0ken");
    } finally {
      endpoint.stop(0);
    }
  }
}
