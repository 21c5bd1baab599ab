package dev.cloche.internal.binding;

import dev.cloche.internal.schema.SchemaCheck;
import dev.cloche.spi.support.ValueException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The JSON Schema of a tool's only argument. */
final class ToolSchema {
  final Schema schema;

  /** Made on first use, since loading the validator would slow every start. */
  private volatile @Nullable SchemaCheck check;

  ToolSchema(Schema schema) {
    this.schema = schema;
  }

  /**
   * Checks what a guest passed.
   *
   * @throws ValueException if that is wrong
   */
  Object argumentFrom(List<?> positional, Map<?, ?> named) {
    Object argument = positional.isEmpty() ? named : positional.get(0);
    if (!(argument instanceof Map<?, ?>) || positional.size() + (named.isEmpty() ? 0 : 1) > 1) {
      throw new ValueException("takes one object, or keyword arguments");
    }
    SchemaCheck ready = check;
    if (ready == null) {
      ready = new SchemaCheck(schema.keywords());
      check = ready;
    }
    String problem = ready.problemWith(argument);
    if (problem != null) {
      throw new ValueException("has a wrong argument: " + problem);
    }
    return argument;
  }
}
