package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.value.Mapping;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the two languages' declarations share: signatures as schemas, and the naming of object
 * types.
 */
abstract class DeclarationWriter {
  record Parameter(String name, Schema schema, boolean isOptional, String description) {}

  private final JavaSchemas javaSchemas;
  private final IdentityHashMap<Map<?, ?>, String> typeNames = new IdentityHashMap<>();
  private final List<String> typeDefinitions = new ArrayList<>();

  DeclarationWriter(Mapping mapping) {
    javaSchemas = new JavaSchemas(mapping);
  }

  abstract String preamble();

  abstract String declare(String name, Capability capability);

  abstract String declareFetch(String description);

  abstract String define(String name, Schema object);

  abstract String literals(List<?> values);

  /** Spells a type that has no name of its own, given that of its elements or members. */
  abstract String spell(String type, Supplier<String> content);

  final String write(Map<String, Capability> capabilities) {
    List<String> declarations = new ArrayList<>();
    capabilities.forEach(
        (name, capability) ->
            declarations.add(
                name.equals(Bindings.FETCH) && capability.isFunction()
                    ? declareFetch(requireNonNull(capability.members().get("")).description())
                    : declare(name, capability)));
    return declarations.isEmpty()
        ? ""
        : Stream.of(List.of(preamble()), typeDefinitions, declarations)
            .flatMap(List::stream)
            .collect(Collectors.joining("\n"));
  }

  final List<Parameter> parametersOf(HostFunction function) {
    return function.parameters().stream()
        .map(
            parameter ->
                new Parameter(
                    parameter.name(),
                    javaSchemas.of(parameter.type()),
                    parameter.isOptional(),
                    parameter.description()))
        .toList();
  }

  static List<Parameter> membersOf(Schema object) {
    return object.properties().entrySet().stream()
        .map(
            member ->
                new Parameter(
                    member.getKey(),
                    member.getValue(),
                    !object.requires(member.getKey()),
                    member.getValue().description()))
        .toList();
  }

  final String resultOf(HostFunction function) {
    return typeOf(javaSchemas.of(function.resultType()), "");
  }

  /** Spells a schema, defining any object type within it under a name like {@code hint}. */
  final String typeOf(Schema schema, String hint) {
    String reference = schema.text("$ref");
    if (!reference.isEmpty()) {
      Schema target = schema.referenced();
      boolean isObject = !target.properties().isEmpty();
      // Only a named type can refer to itself.
      return isObject || !target.keywords().toString().contains("$ref")
          ? typeOf(target, reference.substring(reference.lastIndexOf('/') + 1))
          : spell("", () -> "");
    }
    if (!schema.constants().isEmpty()) {
      return literals(schema.constants());
    }
    if (!schema.properties().isEmpty()) {
      return nameOf(schema, hint);
    }
    Stream<String> options =
        schema.alternatives().isEmpty()
            ? (schema.types().isEmpty() ? Stream.of("") : schema.types().stream())
                .map(
                    type ->
                        spell(
                            type,
                            () ->
                                typeOf(
                                    schema.child(
                                        type.equals("array") ? "items" : "additionalProperties"),
                                    hint)))
            : schema.alternatives().stream().map(one -> typeOf(one, hint));
    return options.distinct().collect(Collectors.joining(" | "));
  }

  /** A function's description, and then a line for each described parameter. */
  static List<String> commentOf(
      String description, List<Parameter> parameters, String parameterFormat) {
    Stream<String> details =
        parameters.stream()
            .filter(one -> !one.description().isEmpty())
            .map(one -> String.format(parameterFormat, one.name(), one.description()));
    return Stream.concat(Stream.of(description), details).flatMap(String::lines).toList();
  }

  private String nameOf(Schema object, String hint) {
    String name = typeNames.get(object.keywords());
    if (name == null) {
      name =
          Pattern.compile("(?:^|[^A-Za-z0-9]+)([A-Za-z]?)")
              .matcher(hint)
              .replaceAll(word -> word.group(1).toUpperCase(Locale.ROOT));
      name = Capability.isIdentifier(name) ? name : "Item";
      name += typeNames.containsValue(name) ? typeNames.size() : "";
      typeNames.put(object.keywords(), name);
      typeDefinitions.add(define(name, object));
    }
    return name;
  }
}
