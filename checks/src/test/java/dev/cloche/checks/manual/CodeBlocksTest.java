package dev.cloche.checks.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.Job;
import dev.cloche.Quotas;
import dev.cloche.Result;
import dev.cloche.Sandbox;
import dev.cloche.bindings.http.Fetch;
import dev.cloche.bindings.http.FetchResponse;
import dev.cloche.checks.Command;
import dev.cloche.containers.Containers;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.http.Server;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the manual's code. Hosts, images and files that it names get stand-ins on this machine. In
 * Java, a comment after a declaration is the variable's value.
 */
class CodeBlocksTest {
  private static final String ENGINE = System.getenv("CLOCHE_TEST_DOCKER");
  private static final Pattern COMMENTED =
      Pattern.compile("(?m)^(\\s*[\\w<>\\[\\]]+ (\\w+) = .*;) +// (.*)$");
  private static final String IMPORTS =
      Stream.of(
              "dev.cloche",
              "dev.cloche.bindings",
              "dev.cloche.bindings.http",
              "dev.cloche.containers",
              "java.math",
              "java.net",
              "java.nio.file",
              "java.time",
              "java.util",
              "java.util.stream")
          .map(name -> "import " + name + ".*;")
          .collect(
              Collectors.joining("", "import static java.nio.charset.StandardCharsets.UTF_8;", ""));

  /** A Cloche server, which also stands for any other site. */
  private static String site;

  @AutoClose private static Server server;
  @AutoClose private static Config config;

  @TempDir Path folder;

  @BeforeAll
  static void serve(@TempDir Path data) throws IOException {
    config = ConfigReader.readForServer(null, data, Map.of(), System.err);
    server = new Server(config, true);
    site = "http://127.0.0.1:" + server.start("127.0.0.1", 0);
  }

  static List<Block> blocks() throws IOException {
    return Block.all().stream()
        .filter(block -> !block.language().equals("text"))
        // GuidesTest follows these.
        .filter(block -> !(block.isInGuide() && block.language().equals("sh")))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("blocks")
  void itWorks(Block block) throws Exception {
    if (block.isQuoted()) {
      return;
    }
    boolean needsEngine = block.needsEngine();
    assumeTrue(
        !needsEngine || ENGINE != null || System.getenv("CI") != null,
        "CLOCHE_TEST_DOCKER names no engine");
    switch (block.language()) {
      case "java" -> runJava(block, needsEngine);
      case "sh" -> runShell(block);
      case "python" -> runGuest(block);
      case "json" -> startMcpServer(block);
      case "yaml" -> loadConfiguration(block);
      case "xml" -> checkCoordinates(block);
      default -> throw new AssertionError("mark a block that is not code as text");
    }
  }

  private void runJava(Block block, boolean needsEngine) throws Exception {
    writeWheel();
    String code =
        block.replacing(
            "HttpGrant.of(\"https://api.example.com\")",
                "HttpGrant.of(\"https://api.example.com\").allowPrivateAddresses()",
            "https://api.example.com", site,
            "Containers.builder()", "Containers.builder().engine(\"" + ENGINE + "\")",
            "cloche/default", "cloche-test/dev",
            "Path.of(\"node_modules",
                "Path.of(\"" + Command.ROOT + "/language-toolchains/javascript/node_modules",
            "Path.of(\"pricing", "Path.of(\"" + folder + "/pricing",
            "Path.of(\"audit", "Path.of(\"" + folder + "/audit");
    Path source =
        Files.writeString(
            folder.resolve("Snippet.java"),
            "%s public class Snippet extends %s { protected void follow() throws Exception {%s}}"
                .formatted(
                    IMPORTS,
                    Reader.class.getName(),
                    COMMENTED.matcher(code).replaceAll("$1 expect($2, \"$3\");")));
    var complaints = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(
                null,
                complaints,
                complaints,
                "-proc:none",
                "-encoding",
                "UTF-8",
                "-cp",
                Command.CLASS_PATH,
                source.toString());
    assertThat(status).as(complaints.toString(UTF_8)).isZero();

    Sandbox.Builder sandbox = Sandbox.builder();
    if (needsEngine) {
      sandbox
          .containers(
              Containers.builder().engine(ENGINE).image("default", "cloche-test/dev").build())
          .quotas(Quotas.defaults().maxContainers(1));
    }
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      loader
          .loadClass("Snippet")
          .asSubclass(Reader.class)
          .getConstructor()
          .newInstance()
          .followWith(sandbox);
    }
  }

  /** Maven is what runs this test. */
  private static void runShell(Block block) throws IOException {
    String script =
        block.replacing("./cloche", "cloche", "localhost:8080", site).replaceAll("(?m)^mvn .*", "");
    assertThat(Command.shell(Command.ROOT, script).succeeded())
        .containsAnyOf("\"status\":\"ok\"", "Hello");
  }

  private static void runGuest(Block block) {
    try (Sandbox sandbox = Sandbox.create()) {
      Result result =
          sandbox.run(
              Job.python(block.code())
                  .input(Map.of("urls", List.of("https://a.example", "https://b.example")))
                  .bind(
                      "fetch",
                      Fetch.handledBy(
                          (request, context) -> FetchResponse.of(200, "text/plain", "a page"))));
      assertThat(result.isOk()).as(result.toJson()).isTrue();
      assertThat(result.calls()).hasSize(2);
    }
  }

  private static void startMcpServer(Block block) throws IOException {
    JsonNode client =
        new ObjectMapper()
            .readTree(block.replacing("/opt/cloche", Command.ROOT))
            .at("/mcpServers/cloche");
    assertThat(Path.of(client.get("command").asText())).isExecutable();
    String script =
        """
        cloche %s <<END
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"test","version":"1"}}}
        {"jsonrpc":"2.0","method":"notifications/initialized"}
        {"jsonrpc":"2.0","id":2,"method":"tools/list"}
        END
        """
            .formatted(
                client
                    .get("args")
                    .valueStream()
                    .map(JsonNode::toString)
                    .collect(Collectors.joining(" ")));
    assertThat(Command.shell(Command.ROOT, script).succeeded())
        .contains("run_code", "findCustomers");
  }

  private void loadConfiguration(Block block) throws IOException {
    Path secrets = Files.createDirectory(folder.resolve("secrets"));
    Files.writeString(secrets.resolve("shop"), "a-password\n");
    Files.writeString(secrets.resolve("tickets"), "a-long-token\n");
    Files.writeString(
        folder.resolve("cloche.yaml"),
        block.replacing(
            "jdbc:postgresql://localhost/cloche",
            "jdbc:h2:mem:cloche",
            "jdbc:postgresql://localhost/shop",
            "jdbc:h2:mem:shop",
            "https://tickets.example.com",
            site,
            "[node, notes-server.js]",
            Command.CLOCHE.stream().collect(Collectors.joining("', '", "['", "', mcp]")),
            "[search]",
            "[run_code]"));
    if (block.code().contains("\nserver:")) {
      Config read =
          ConfigReader.readForServer(folder.resolve("cloche.yaml"), null, Map.of(), System.err);
      read.close();
      assertThat(read.server().drainDelay()).isPositive();
      return;
    }
    String script =
        "export API_TOKEN=first-token CRM_KEY=second-token NOTES_TOKEN=third-token\n"
            + "echo '[globalThis.db ?? tickets, globalThis.kv ?? notes].map((each) => typeof each).join()' | cloche run - --lang js --config cloche.yaml";
    assertThat(Command.shell(folder, script).succeeded()).isEqualTo("object,object\n");
  }

  private static void checkCoordinates(Block block) throws IOException {
    String[] elements =
        Pattern.compile("<(groupId|artifactId|version)>.*?</\\1>")
            .matcher(block.code())
            .results()
            .map(MatchResult::group)
            .toArray(String[]::new);
    assertThat(Files.readString(Command.ROOT.resolve("bom/pom.xml"))).contains(elements);
  }

  private void writeWheel() throws IOException {
    try (var wheel =
        new ZipOutputStream(
            Files.newOutputStream(folder.resolve("pricing-1.0-py3-none-any.whl")))) {
      wheel.putNextEntry(new ZipEntry("pricing.py"));
      wheel.write("VAT = 20".getBytes(UTF_8));
    }
  }
}
