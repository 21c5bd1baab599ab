package dev.cloche.internal.binding;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.cloche.internal.value.Mapping;
import java.lang.invoke.MethodType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.net.URI;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionStage;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes Java types as the JSON that Jackson makes of them. */
final class JavaSchemas {
  private final Map<String, Object> definitions = new HashMap<>();
  private final Map<String, Object> root = Map.of("$defs", definitions);
  private final Map<JavaType, String> names = new HashMap<>();

  private final Mapping mapping;

  JavaSchemas(Mapping mapping) {
    this.mapping = mapping;
  }

  Schema of(Type type) {
    return new Schema(describe(TypeFactory.defaultInstance().constructType(type)), root);
  }

  private Map<String, Object> describe(JavaType type) {
    Class<?> raw = type.getRawClass();
    if (type.isTypeOrSubTypeOf(CompletionStage.class)) {
      return describe(type.containedTypeOrUnknown(0));
    }
    if (raw == Optional.class) {
      return Map.of(
          "anyOf", List.of(describe(type.containedTypeOrUnknown(0)), Map.of("type", "null")));
    }
    if (raw == byte[].class || raw == BigDecimal.class) {
      return Map.of("type", raw == byte[].class ? "bytes" : "decimal");
    }
    if (type.isEnumType()) {
      return Map.of("enum", Stream.of(raw.getEnumConstants()).map(mapping::toPlain).toList());
    }
    if (type.isMapLikeType()) {
      return Map.of("type", "object", "additionalProperties", describe(type.getContentType()));
    }
    if (type.isContainerType()) {
      return Map.of("type", "array", "items", describe(type.getContentType()));
    }
    String scalar = scalarOf(MethodType.methodType(raw).wrap().returnType());
    if (scalar != null) {
      return Map.of("type", scalar);
    }
    boolean isOpaque = raw.getName().startsWith("java.") || JsonNode.class.isAssignableFrom(raw);
    return isOpaque ? Map.of() : Map.of("$ref", "#/$defs/" + define(type));
  }

  private static @Nullable String scalarOf(Class<?> boxed) {
    if (Set.of(Void.class, Boolean.class).contains(boxed)) {
      return boxed == Void.class ? "null" : "boolean";
    }
    if (Number.class.isAssignableFrom(boxed)) {
      return Set.of(Float.class, Double.class, Number.class).contains(boxed) ? "number" : "integer";
    }
    return Stream.of(
                CharSequence.class,
                Character.class,
                TemporalAccessor.class,
                TemporalAmount.class,
                UUID.class,
                URI.class)
            .anyMatch(textual -> textual.isAssignableFrom(boxed))
        ? "string"
        : null;
  }

  private String define(JavaType type) {
    String known = names.get(type);
    if (known != null) {
      return known;
    }
    Class<?> raw = type.getRawClass();
    String name = raw.getSimpleName();
    name += names.containsValue(name) ? names.size() : "";
    names.put(type, name);
    Map<String, Object> properties = new LinkedHashMap<>();
    List<String> required = new ArrayList<>();
    for (Mapping.Property property : mapping.propertiesOf(raw)) {
      JavaType propertyType = property.typeIn(type);
      Map<String, Object> schema = new HashMap<>(describe(propertyType));
      schema.put("description", property.description());
      properties.put(property.name(), schema);
      if (!propertyType.hasRawClass(Optional.class)) {
        required.add(property.name());
      }
    }
    definitions.put(
        name,
        Map.of(
            "type",
            "object",
            "properties",
            properties,
            "required",
            required,
            "description",
            Capability.descriptionOf(raw)));
    return name;
  }
}
