package dev.cloche.internal.binding;

import dev.cloche.internal.value.ValueReader;
import dev.cloche.spi.support.ValueException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A JSON Schema, which is how both a tool and a Java type are described. */
record Schema(Map<?, ?> keywords, Map<?, ?> root) {
  static Schema parse(String json) {
    try {
      if (ValueReader.read(json) instanceof Map<?, ?> keywords) {
        return new Schema(keywords, keywords);
      }
    } catch (ValueException e) {
      throw new IllegalArgumentException("the schema " + e.getMessage(), e);
    }
    throw new IllegalArgumentException("the schema must be a JSON object");
  }

  String description() {
    return text("description");
  }

  String text(String keyword) {
    return keywords.get(keyword) instanceof String text ? text : "";
  }

  List<?> list(String keyword) {
    return keywords.get(keyword) instanceof List<?> list ? list : List.of();
  }

  /** The types that it allows, or none for any. */
  List<String> types() {
    return text("type").isEmpty()
        ? list("type").stream().map(String::valueOf).toList()
        : List.of(text("type"));
  }

  /** The values that it allows, or none for any. */
  List<?> constants() {
    return keywords.containsKey("const")
        ? Collections.singletonList(keywords.get("const"))
        : list("enum");
  }

  List<Schema> alternatives() {
    return Stream.concat(list("anyOf").stream(), list("oneOf").stream()).map(this::within).toList();
  }

  Map<String, Schema> properties() {
    Map<String, Schema> properties = new LinkedHashMap<>();
    if (keywords.get("properties") instanceof Map<?, ?> map) {
      map.forEach((name, schema) -> properties.put(String.valueOf(name), within(schema)));
    }
    return properties;
  }

  boolean requires(String property) {
    return list("required").contains(property);
  }

  /** A schema under a keyword, which allows anything if it is absent. */
  Schema child(String keyword) {
    return within(keywords.get(keyword));
  }

  Schema within(@Nullable Object nested) {
    return new Schema(nested instanceof Map<?, ?> map ? map : Map.of(), root);
  }

  /** What {@code $ref} points to in the same document. Nothing is ever fetched. */
  Schema referenced() {
    String reference = text("$ref");
    Object at = reference.startsWith("#") ? root : null;
    for (String step : Stream.of(reference.split("/", -1)).skip(1).toList()) {
      at = at instanceof Map<?, ?> map ? map.get(step) : null;
    }
    return within(at);
  }
}
