package dev.cloche.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cloche.Limit;
import dev.cloche.compiler.spi.CompilerOptions;
import dev.cloche.compiler.spi.InvalidModuleException;
import dev.cloche.spi.call.Halt;
import dev.cloche.spi.wasm.Thrown;
import dev.cloche.spi.wasm.Trap;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Runs the commands of one converted specification script. */
final class SpecScript {
  private final Path folder;
  private final CompilerOptions options;
  private final Map<String, SpecModule> named = new HashMap<>();
  private final Map<String, SpecModule> registered = new HashMap<>();
  private SpecModule latest;

  SpecScript(Path folder, CompilerOptions options) {
    this.folder = folder;
    this.options = options;
  }

  void run(JsonNode command) throws IOException {
    String expectedText = command.path("text").asText();
    switch (command.get("type").asText()) {
      case "module" -> {
        latest = null;
        latest = instantiate(command);
        named.put(command.path("name").asText(), latest);
      }
      case "register" -> registered.put(command.get("as").asText(), moduleOf(command.path("name")));
      case "action" -> act(command);
      case "assert_return" -> assertReturn(command);
      case "assert_trap" ->
          assertThatThrownBy(() -> act(command))
              .isInstanceOf(Trap.class)
              .satisfies(trap -> assertThat(expectedText).startsWith(trap.getMessage()));
      case "assert_exhaustion" ->
          assertThatThrownBy(() -> act(command))
              .isInstanceOfSatisfying(
                  Halt.class,
                  halt -> assertThat(halt.outcome().error().limit()).isEqualTo(Limit.STACK));
      case "assert_exception" -> assertThatThrownBy(() -> act(command)).isInstanceOf(Thrown.class);
      case "assert_uninstantiable" ->
          assertThatThrownBy(() -> instantiate(command))
              .isInstanceOf(Trap.class)
              .hasMessage(expectedText);
      case "assert_invalid", "assert_malformed" ->
          assertThatThrownBy(() -> instantiate(command)).isInstanceOf(InvalidModuleException.class);
      default -> throw new IllegalArgumentException("unknown command " + command);
    }
  }

  /** The text format, and matching one module's imports to another's exports, are not Cloche's. */
  static boolean applies(JsonNode command) {
    return !command.path("module_type").asText().equals("text")
        && !command.get("type").asText().equals("assert_unlinkable");
  }

  private SpecModule instantiate(JsonNode command) throws IOException {
    return new SpecModule(
        Files.readAllBytes(folder.resolve(command.get("filename").asText())), options, registered);
  }

  private SpecModule moduleOf(JsonNode name) {
    return name.isMissingNode() ? latest : named.get(name.asText());
  }

  private long[] act(JsonNode command) {
    JsonNode action = command.get("action");
    SpecModule module = moduleOf(action.path("module"));
    String field = action.get("field").asText();
    if (action.get("type").asText().equals("get")) {
      return new long[] {module.global(field)};
    }
    return module.invoke(
        field, action.get("args").valueStream().mapToLong(SpecScript::bitsOf).toArray());
  }

  private void assertReturn(JsonNode command) {
    long[] results = act(command);
    JsonNode expected = command.get("expected");
    assertThat(results).hasSize(expected.size());
    for (int i = 0; i < results.length; i++) {
      assertMatches(results[i], expected.get(i));
    }
  }

  private static void assertMatches(long bits, JsonNode expected) {
    String type = expected.get("type").asText();
    String value = expected.get("value").asText();
    boolean wide = type.endsWith("64");
    long actual = wide ? bits : Integer.toUnsignedLong((int) bits);
    long quietNan = wide ? 0x7FF8000000000000L : 0x7FC00000L;
    long magnitude = actual & (wide ? Long.MAX_VALUE : Integer.MAX_VALUE);
    switch (value) {
      case "nan:canonical" -> assertThat(magnitude).isEqualTo(quietNan);
      case "nan:arithmetic" -> assertThat(magnitude & quietNan).isEqualTo(quietNan);
      default -> assertThat(actual).isEqualTo(bitsOf(expected));
    }
  }

  private static long bitsOf(JsonNode value) {
    String text = value.get("value").asText();
    if (text.equals("null")) {
      return 0;
    }
    return Long.parseUnsignedLong(text) + (value.get("type").asText().endsWith("ref") ? 1 : 0);
  }
}
