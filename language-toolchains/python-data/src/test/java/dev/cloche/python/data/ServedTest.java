package dev.cloche.python.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.server.internal.config.Config;
import dev.cloche.server.internal.config.ConfigReader;
import dev.cloche.server.internal.http.Server;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bundle and wheels from PyPI, through the command as its users run it. */
class ServedTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path ROOT = Path.of(System.getProperty("cloche.root"));
  private static final Path CASES =
      Path.of(System.getProperty("cloche.shared"), "cases/analysis.json");

  @AutoClose private static Server server;
  @AutoClose private static Config config;
  private static URI address;

  @BeforeAll
  static void serve(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("cloche.yaml");
    List<String> paths =
        Stream.of("target/classes", "target/test-wheels")
            .map(path -> Path.of(path).toAbsolutePath().toString())
            .toList();
    JSON.writeValue(file.toFile(), Map.of("libraries", Map.of("paths", paths)));
    config = ConfigReader.readForServer(file, folder, Map.of(), System.err);
    server = new Server(config, true);
    address = URI.create("http://127.0.0.1:" + server.start("127.0.0.1", 0));
  }

  private static JsonNode run(Object job) throws IOException, InterruptedException {
    var request =
        HttpRequest.newBuilder(address.resolve("/v1/run"))
            .POST(HttpRequest.BodyPublishers.ofString(JSON.writeValueAsString(job)))
            .build();
    return JSON.readTree(
        HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body());
  }

  @TestFactory
  Stream<DynamicTest> theReferenceCasesHold() throws IOException {
    assumeTrue(Files.exists(CASES) || System.getenv("CI") != null, "there is no " + CASES);
    return JSON.readTree(CASES.toFile())
        .valueStream()
        .map(
            example ->
                DynamicTest.dynamicTest(
                    example.get("name").asText(),
                    () ->
                        assertThat(run(example.get("job")).properties())
                            .containsAll(example.get("expect").properties())));
  }

  /** One each in Rust, C and C++. The last takes the place of the bundle's own. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          pydantic_core._pydantic_core | m.from_json('[1, {"a": 2}]')[1]['a']                          | 2
          charset_normalizer.md        | m.mess_ratio('Plain words.') < m.mess_ratio('Ã©Â§¤Ã¤¶Ã¸' * 5) | true
          contourpy._contourpy         | m.__version__                                                 | 1.4.0
          """)
  void aWheelThatOthersBuiltWorks(String module, String expression, String expected)
      throws Exception {
    String code = "import " + module + " as m\nassert m.__file__.endswith('.so')\n" + expression;

    JsonNode result = run(Map.of("language", "python", "code", code));

    assertThat(result.get("value").asText()).as("%s", result).isEqualTo(expected);
  }

  @Test
  void theGuidesChartIsDrawn(@TempDir Path folder) throws Exception {
    String guide = Files.readString(ROOT.resolve("docs/guides/analyse-a-file.md"));
    assertThat(guide).contains(Files.readString(ROOT.resolve("examples/chart/chart.py")));
    // The build makes its own after the tests.
    Path jar = folder.resolve("data.jar");
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "-c0f", jar.toString(), "-C", "target/classes", "dev");
    String arguments =
        Pattern.compile("(?s)\\./cloche (run examples/chart/chart.*?)\n```")
            .matcher(guide)
            .results()
            .findFirst()
            .orElseThrow()
            .group(1)
            .replace("examples/", ROOT + "/examples/")
            .replaceAll("language-toolchains\\S*", jar.toString());
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                System.getProperty("java.class.path"),
                "dev.cloche.server.internal.cli.Main"));
    command.addAll(List.of(arguments.split("[\\s\\\\]+")));

    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
    assertThat(ImageIO.read(folder.resolve("charts/output-1.png").toFile()).getWidth())
        .isEqualTo(600);
  }
}
