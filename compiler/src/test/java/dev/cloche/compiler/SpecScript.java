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
import java.util.stream.LongStream;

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
      return module.global(
          field, command.path("expected").path(0).path("type").asText().equals("v128"));
    }
    return module.invoke(
        field, action.get("args").valueStream().flatMapToLong(SpecScript::partsOf).toArray());
  }

  private void assertReturn(JsonNode command) {
    long[] results = act(command);
    JsonNode expected = command.get("expected");
    int next = 0;
    for (JsonNode value : expected) {
      if (!value.has("lane_type")) {
        assertMatches(results[next++], value.get("type").asText(), value.get("value").asText());
        continue;
      }
      int width = 128 / value.get("value").size();
      for (int lane = 0; lane < value.get("value").size(); lane++) {
        long bits =
            (results[next + lane * width / 64] >>> (lane * width % 64)) & (-1L >>> (64 - width));
        assertMatches(bits, value.get("lane_type").asText(), value.get("value").get(lane).asText());
      }
      next += 2;
    }
    assertThat(results).hasSize(next);
  }

  private static void assertMatches(long bits, String type, String value) {
    boolean wide = type.endsWith("64");
    long actual = wide ? bits : Integer.toUnsignedLong((int) bits);
    long quietNan = wide ? 0x7FF8000000000000L : 0x7FC00000L;
    long magnitude = actual & (wide ? Long.MAX_VALUE : Integer.MAX_VALUE);
    switch (value) {
      case "nan:canonical" -> assertThat(magnitude).isEqualTo(quietNan);
      case "nan:arithmetic" -> assertThat(magnitude & quietNan).isEqualTo(quietNan);
      default -> assertThat(actual).isEqualTo(bitsOf(type, value));
    }
  }

  private static LongStream partsOf(JsonNode value) {
    JsonNode lanes = value.get("value");
    if (!lanes.isArray()) {
      return LongStream.of(bitsOf(value.get("type").asText(), lanes.asText()));
    }
    int width = 128 / lanes.size();
    long[] halves = new long[2];
    for (int lane = 0; lane < lanes.size(); lane++) {
      halves[lane * width / 64] |=
          Long.parseUnsignedLong(lanes.get(lane).asText()) << (lane * width % 64);
    }
    return LongStream.of(halves);
  }

  private static long bitsOf(String type, String text) {
    if (text.equals("null")) {
      return 0;
    }
    return Long.parseUnsignedLong(text) + (type.endsWith("ref") ? 1 : 0);
  }
}
