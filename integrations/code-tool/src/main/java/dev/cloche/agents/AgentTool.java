package dev.cloche.agents;

import dev.cloche.Binding;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One of an agent's own tools, as its programs call it.
 *
 * @param jsonSchema that of the object that it takes
 * @param handler takes that object as JSON, and returns the answer
 */
public record AgentTool(
    String name,
    String description,
    String jsonSchema,
    Function<String, @Nullable Object> handler) {
  /** Reads a tool's answer, which is JSON or else plain text. */
  public static @Nullable Object jsonOrText(String answer) {
    try {
      return Value.parse(answer).toJava();
    } catch (ValueException notJson) {
      return answer;
    }
  }

  /** Its name, with an underscore for each character that a function's cannot have. */
  String functionName() {
    return name.replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
  }

  Binding binding() {
    return Binding.tool(
            jsonSchema,
            (arguments, call) -> handler.apply(Value.of(arguments, Long.MAX_VALUE).json()))
        .description(description);
  }
}
