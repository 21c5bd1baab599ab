package dev.cloche.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Error;
import com.networknt.schema.OutputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.dialect.DialectId;
import com.networknt.schema.path.PathType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Checks values against one JSON Schema, with networknt's validator. A guest picks the value, so
 * the work has an {@link Allowance}. Nothing is ever fetched. Thread-safe.
 */
public final class SchemaCheck {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  private final Schema schema;

  /** Takes a schema as plain maps and lists. Without {@code $schema} it is of draft 2020-12. */
  public SchemaCheck(Map<?, ?> keywords) {
    var config =
        SchemaRegistryConfig.builder()
            .failFast(true)
            .formatAssertionsEnabled(false)
            .locale(Locale.ENGLISH)
            .pathType(PathType.LEGACY)
            .preloadSchema(false)
            .regularExpressionFactory(BoundedPattern::new)
            .schemaIdValidator((id, isRoot, location, resolved, context) -> true)
            .build();
    schema =
        SchemaRegistry.builder()
            .defaultDialectId(DialectId.DRAFT_2020_12)
            .dialectRegistry((id, registry) -> GuardedKeyword.dialect(id))
            .schemaLoader(loader -> loader.allow(anywhere -> false))
            .schemaRegistryConfig(config)
            .build()
            .getSchema(treeOf(keywords));
  }

  /**
   * Returns what is wrong with a plain value, or null if nothing is.
   *
   * @throws dev.cloche.spi.support.ValueException if that takes too much work to tell
   */
  public @Nullable String problemWith(@Nullable Object value) {
    JsonNode tree = treeOf(value);
    List<Error> errors =
        Allowance.within(
            schema, allowance -> schema.validate(allowance, tree, OutputFormat.DEFAULT));
    return errors.isEmpty() ? null : sentenceOf(errors.get(errors.size() - 1));
  }

  private String sentenceOf(Error error) {
    String place = String.valueOf(error.getInstanceLocation());
    if (String.valueOf(error.getEvaluationPath()).contains(".anyOf[")) {
      return place + " fits none of the allowed forms";
    }
    JsonNode wanted = error.getSchemaNode();
    return place
        + switch (String.valueOf(error.getKeyword())) {
          case "required" -> "." + error.getProperty() + " is required";
          case "type" ->
              " must be of type "
                  + (wanted.isArray()
                      ? wanted
                          .valueStream()
                          .map(JsonNode::asText)
                          .collect(Collectors.joining(" or "))
                      : wanted.asText());
          case "additionalProperties" ->
              "." + error.getProperty() + " is not one of " + propertiesBeside(error);
          case "enum" -> " must be one of " + wanted;
          case "const" -> " must be one of [" + wanted + "]";
          case "minimum" -> " must be at least " + wanted;
          case "maximum" -> " must be at most " + wanted;
          default -> ": " + error.getMessage();
        };
  }

  private List<String> propertiesBeside(Error error) {
    String pointer = String.valueOf(error.getSchemaLocation().getFragment().getParent());
    return schema
        .getSchemaNode()
        .at(pointer + "/properties")
        .propertyStream()
        .map(Map.Entry::getKey)
        .toList();
  }

  private static JsonNode treeOf(@Nullable Object plain) {
    if (plain instanceof Map<?, ?> members) {
      ObjectNode object = NODES.objectNode();
      members.forEach((name, member) -> object.set(String.valueOf(name), treeOf(member)));
      return object;
    }
    if (plain instanceof List<?> elements) {
      return NODES.arrayNode().addAll(elements.stream().map(SchemaCheck::treeOf).toList());
    }
    if (plain instanceof Number number
        && !(number instanceof Double real && !Double.isFinite(real))) {
      return numberOf(number);
    }
    if (plain instanceof String text) {
      return NODES.textNode(text);
    }
    if (plain instanceof Boolean truth) {
      return NODES.booleanNode(truth);
    }
    // Bytes, NaN and the infinities are of no JSON type, so they fit only where any type does.
    return plain == null ? NODES.nullNode() : NODES.pojoNode(plain);
  }

  private static JsonNode numberOf(Number number) {
    if (number instanceof BigDecimal decimal) {
      return NODES.numberNode(Allowance.affordable(decimal));
    }
    if (number instanceof BigInteger integer) {
      return NODES.numberNode(Allowance.affordable(new BigDecimal(integer)).toBigInteger());
    }
    return number instanceof Double real
        ? NODES.numberNode(real)
        : NODES.numberNode(number.longValue());
  }
}
