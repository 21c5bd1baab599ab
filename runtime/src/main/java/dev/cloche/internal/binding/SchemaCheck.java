package dev.cloche.internal.binding;

import dev.cloche.internal.value.ValueWriter;
import dev.cloche.spi.ValueException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a tool's argument against the keywords that tool schemas use. */
final class SchemaCheck {
  /** Alternatives and references can multiply the work, and a guest picks the value. */
  private static final int MAX_STEPS = 5_000_000;

  private static final int MAX_NESTING = 600;

  private final Schema root;
  private int steps;

  SchemaCheck(Schema root) {
    this.root = root;
  }

  @Nullable String problemWith(Object value) {
    return check(value, root, "$", 0);
  }

  private @Nullable String check(@Nullable Object value, Schema schema, String path, int nesting) {
    if (++steps > MAX_STEPS || nesting > MAX_NESTING) {
      throw new ValueException("has an argument that is too complex to check");
    }
    List<Schema> alternatives = schema.alternatives();
    if (!alternatives.isEmpty()
        && alternatives.stream().allMatch(one -> check(value, one, path, nesting + 1) != null)) {
      return path + " fits none of the allowed forms";
    }
    List<Schema> further =
        new ArrayList<>(schema.list("allOf").stream().map(schema::within).toList());
    if (!schema.text("$ref").isEmpty()) {
      further.add(schema.referenced());
    }
    for (Schema also : further) {
      String problem = check(value, also, path, nesting + 1);
      if (problem != null) {
        return problem;
      }
    }
    if (!schema.types().isEmpty()
        && schema.types().stream().noneMatch(type -> hasType(value, type))) {
      return path + " must be of type " + String.join(" or ", schema.types());
    }
    if (!schema.constants().isEmpty() && !schema.constants().contains(value)) {
      return path + " must be one of " + ValueWriter.toJson(schema.constants());
    }
    if (value instanceof Map<?, ?> members) {
      return checkMembers(members, schema, path, nesting);
    }
    if (value instanceof List<?> elements) {
      String problem =
          checkBounds(elements.size(), schema, "minItems", "maxItems", "the length of " + path);
      for (int i = 0; problem == null && i < elements.size(); i++) {
        problem = check(elements.get(i), schema.child("items"), path + "[" + i + "]", nesting + 1);
      }
      return problem;
    }
    if (value instanceof String text) {
      return checkBounds(
          text.codePointCount(0, text.length()),
          schema,
          "minLength",
          "maxLength",
          "the length of " + path);
    }
    return value instanceof Number number
        ? checkBounds(number.doubleValue(), schema, "minimum", "maximum", path)
        : null;
  }

  private @Nullable String checkMembers(
      Map<?, ?> members, Schema schema, String path, int nesting) {
    for (Object required : schema.list("required")) {
      if (!members.containsKey(required)) {
        return path + "." + required + " is required";
      }
    }
    Map<String, Schema> properties = schema.properties();
    for (Map.Entry<?, ?> member : members.entrySet()) {
      String name = String.valueOf(member.getKey());
      if (!properties.containsKey(name)
          && Boolean.FALSE.equals(schema.keywords().get("additionalProperties"))) {
        return path + "." + name + " is not one of " + properties.keySet();
      }
      String problem =
          check(
              member.getValue(),
              properties.getOrDefault(name, schema.child("additionalProperties")),
              path + "." + name,
              nesting + 1);
      if (problem != null) {
        return problem;
      }
    }
    return null;
  }

  /** Written so that NaN is within no bound. */
  private static @Nullable String checkBounds(
      double amount, Schema schema, String least, String most, String what) {
    if (schema.keywords().get(least) instanceof Number bound && !(amount >= bound.doubleValue())) {
      return what + " must be at least " + bound;
    }
    if (schema.keywords().get(most) instanceof Number bound && !(amount <= bound.doubleValue())) {
      return what + " must be at most " + bound;
    }
    return null;
  }

  private static boolean hasType(@Nullable Object value, String type) {
    return switch (type) {
      case "null" -> value == null;
      case "boolean" -> value instanceof Boolean;
      case "string" -> value instanceof String;
      case "number" -> value instanceof Number;
      case "integer" ->
          value instanceof Integer || value instanceof Long || value instanceof BigInteger;
      case "array" -> value instanceof List<?>;
      default -> value instanceof Map<?, ?>;
    };
  }
}
