package dev.cloche.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.Specification;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.dialect.Dialects;
import com.networknt.schema.keyword.AbstractKeywordValidator;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the validator's keywords. Tools' schemas often come from other people's servers, so a
 * keyword that is malformed, or a reference that leads nowhere, is logged and checks nothing.
 */
record GuardedKeyword(Keyword keyword) implements Keyword {
  private static final Map<String, Dialect> DIALECTS = new ConcurrentHashMap<>();

  /** The draft that an id names, or else the latest. */
  static Dialect dialect(String id) {
    Dialect draft =
        Objects.requireNonNullElse(Specification.getDialect(id), Dialects.getDraft202012());
    return DIALECTS.computeIfAbsent(
        draft.getId(),
        unused ->
            Dialect.builder(draft)
                .keywords(
                    draft.getKeywords().values().stream()
                        .filter(one -> !one.getValue().equals("format"))
                        .map(GuardedKeyword::new)
                        .toList())
                .build());
  }

  @Override
  public String getValue() {
    return keyword.getValue();
  }

  @Override
  public @Nullable KeywordValidator newValidator(
      SchemaLocation place, JsonNode setting, Schema parent, SchemaContext context) {
    KeywordValidator validator;
    try {
      validator = keyword.newValidator(place, setting, parent, context);
    } catch (Exception malformed) {
      warn(place, malformed);
      return null;
    }
    return switch (getValue()) {
      case "$ref", "$dynamicRef", "$recursiveRef" -> new Reference(validator, setting);
      case "uniqueItems" -> setting.asBoolean() ? new UniqueItems(validator, setting) : null;
      default -> validator;
    };
  }

  private static void warn(SchemaLocation place, Exception cause) {
    System.getLogger("dev.cloche")
        .log(
            System.Logger.Level.WARNING,
            "A tool''s schema is not checked at {0}: {1}",
            place,
            cause.getMessage());
  }

  private static final class Reference extends AbstractKeywordValidator {
    private final KeywordValidator target;
    private volatile boolean leadsNowhere;

    Reference(KeywordValidator target, JsonNode setting) {
      super(target.getKeyword(), setting, target.getSchemaLocation());
      this.target = target;
    }

    @Override
    public void validate(ExecutionContext context, JsonNode node, JsonNode root, NodePath place) {
      try {
        if (!leadsNowhere) {
          target.validate(context, node, root, place);
        }
      } catch (SchemaException unresolved) {
        leadsNowhere = true;
        warn(getSchemaLocation(), unresolved);
      }
    }
  }

  /** The validator's own check compares each pair of items whose hashes a guest has made equal. */
  private static final class UniqueItems extends AbstractKeywordValidator {
    private final KeywordValidator check;

    UniqueItems(KeywordValidator check, JsonNode setting) {
      super(check.getKeyword(), setting, check.getSchemaLocation());
      this.check = check;
    }

    @Override
    public void validate(ExecutionContext context, JsonNode node, JsonNode root, NodePath place) {
      if (!node.isArray()) {
        return;
      }
      // Text can be ordered, so a set of it is quick whatever the hashes are.
      Set<String> seen = new HashSet<>();
      for (JsonNode item : node) {
        String text = canonical(item);
        Allowance.current().spend(text.length());
        if (!seen.add(text)) {
          check.validate(
              context, JsonNodeFactory.instance.arrayNode().add(item).add(item), root, place);
          return;
        }
      }
    }

    private static String canonical(JsonNode node) {
      if (node.isContainerNode()) {
        Stream<String> parts =
            node.isArray()
                ? node.valueStream().map(UniqueItems::canonical)
                : node.propertyStream()
                    .map(
                        member ->
                            member.getKey().length()
                                + ":"
                                + member.getKey()
                                + canonical(member.getValue()))
                    .sorted();
        return parts.collect(Collectors.joining(",", node.isArray() ? "[" : "{", "]"));
      }
      return node.isNumber()
          ? node.decimalValue().stripTrailingZeros().toString()
          : node.toString();
    }
  }
}
