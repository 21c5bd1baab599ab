package dev.cloche.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cloche.Job;
import dev.cloche.Limits;
import dev.cloche.Sandbox;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Programs as models write them. Every field under a case's {@code expect} must match. */
class ProgramCasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @AutoClose private static final Sandbox SANDBOX = Sandbox.create();

  @TestFactory
  Stream<DynamicTest> limitsValuesAndErrorsAreAsStated() throws IOException {
    return casesIn("/programs.json");
  }

  @TestFactory
  Stream<DynamicTest> everydayProgramsPrintWhatNodeAndCPythonDo() throws IOException {
    return casesIn("/ordinary.json");
  }

  private Stream<DynamicTest> casesIn(String resource) throws IOException {
    return JSON.readTree(getClass().getResourceAsStream(resource))
        .valueStream()
        .map(
            example ->
                dynamicTest(
                    example.at("/job/language").asText() + ": " + example.get("name").asText(),
                    () -> {
                      JsonNode result =
                          JSON.readTree(SANDBOX.run(jobOf(example.get("job"))).toJson());
                      assertHolds(example.get("expect"), result, result);
                    }));
  }

  private static void assertHolds(JsonNode expected, JsonNode actual, JsonNode result) {
    for (var field : expected.properties()) {
      if (field.getKey().equals("error")) {
        assertHolds(field.getValue(), actual.get("error"), result);
      } else {
        assertThat(field.getValue().equals(ProgramCasesTest::compare, actual.get(field.getKey())))
            .as("%s of %s is %s", field.getKey(), result, field.getValue())
            .isTrue();
      }
    }
  }

  /** 1.10 and 1.1 are the same JSON number. */
  private static int compare(JsonNode expected, JsonNode actual) {
    if (expected.isNumber() && actual.isNumber()) {
      return expected.decimalValue().compareTo(actual.decimalValue());
    }
    return expected.equals(actual) ? 0 : 1;
  }

  private static Job jobOf(JsonNode fields) {
    Limits limits = Limits.defaults();
    for (var limit : fields.path("limits").properties()) {
      long amount = limit.getValue().asLong();
      limits =
          switch (limit.getKey()) {
            case "timeoutMs" -> limits.timeout(Duration.ofMillis(amount));
            case "fuel" -> limits.fuel(amount);
            case "memoryBytes" -> limits.memoryBytes(amount);
            case "outputBytes" -> limits.outputBytes(amount);
            default -> throw new IllegalArgumentException(limit.getKey());
          };
    }
    Map<String, byte[]> files = new HashMap<>();
    fields
        .path("files")
        .properties()
        .forEach(file -> files.put(file.getKey(), file.getValue().asText().getBytes(UTF_8)));
    Map<String, String> env = new HashMap<>();
    fields
        .path("env")
        .properties()
        .forEach(variable -> env.put(variable.getKey(), variable.getValue().asText()));
    return Job.of(fields.get("language").asText(), fields.get("code").asText())
        .inputJson(fields.has("input") ? fields.get("input").toString() : "null")
        .stdin(fields.path("stdin").asText())
        .files(files)
        .env(env)
        .limits(limits);
  }
}
