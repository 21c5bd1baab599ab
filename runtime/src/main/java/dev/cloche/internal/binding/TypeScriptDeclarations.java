package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.value.Mapping;
import dev.cloche.internal.value.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Writes bindings as TypeScript's ambient declarations. */
final class TypeScriptDeclarations extends DeclarationWriter {
  TypeScriptDeclarations(Mapping mapping) {
    super(mapping);
  }

  @Override
  String preamble() {
    return "// These globals exist already. An integer beyond 2^53 is a bigint, and dates are ISO 8601 strings.\n";
  }

  @Override
  String declare(String name, Capability capability) {
    if (capability.isFunction()) {
      return function("", "declare function ", name, requireNonNull(capability.members().get("")));
    }
    var text =
        new StringBuilder(comment("", capability.description(), List.of()))
            .append("declare const ")
            .append(name)
            .append(": {\n");
    capability
        .members()
        .forEach((member, function) -> text.append(function("  ", "", member, function)));
    return text.append("};\n").toString();
  }

  @Override
  String declareFetch(String description) {
    return comment("", description, List.of())
        + "declare function fetch(url: string | URL, init?: RequestInit): Promise<Response>;\n";
  }

  @Override
  String define(String name, Schema object) {
    var text =
        new StringBuilder(comment("", object.description(), List.of()))
            .append("interface ")
            .append(name)
            .append(" {\n");
    for (Parameter member : membersOf(object)) {
      String key =
          Capability.isIdentifier(member.name())
              ? member.name()
              : ValueWriter.toJson(member.name());
      text.append(comment("  ", member.description(), List.of()))
          .append(
              "  %s%s: %s;\n"
                  .formatted(
                      key,
                      member.isOptional() ? "?" : "",
                      typeOf(member.schema(), name + " " + member.name())));
    }
    return text.append("}\n").toString();
  }

  @Override
  String literals(List<?> values) {
    return values.stream().map(ValueWriter::toJson).collect(Collectors.joining(" | "));
  }

  @Override
  String spell(String type, Supplier<String> content) {
    return switch (type) {
      case "null", "boolean", "string", "number" -> type;
      case "integer", "decimal" -> "number";
      case "bytes" -> "Uint8Array";
      case "array" -> "Array<" + content.get() + ">";
      case "object" -> "Record<string, " + content.get() + ">";
      default -> "any";
    };
  }

  private String function(String indent, String keyword, String name, HostFunction function) {
    Schema tool = function.toolSchema();
    List<Parameter> parameters =
        tool == null
            ? parametersOf(function)
            : List.of(new Parameter("args", tool, tool.list("required").isEmpty(), ""));
    List<String> spelled = new ArrayList<>();
    boolean onlyOptionalFollow = true;
    for (int i = parameters.size() - 1; i >= 0; i--) {
      Parameter parameter = parameters.get(i);
      onlyOptionalFollow &= parameter.isOptional();
      spelled.add(
          0,
          parameter.name()
              + (onlyOptionalFollow ? "?: " : ": ")
              + typeOf(parameter.schema(), name + " args"));
    }
    return "%s%s%s%s(%s): Promise<%s>;\n"
        .formatted(
            comment(indent, function.description(), parameters),
            indent,
            keyword,
            name,
            String.join(", ", spelled),
            resultOf(function));
  }

  private static String comment(String indent, String description, List<Parameter> parameters) {
    List<String> lines = commentOf(description, parameters, "@param %s %s");
    return lines.isEmpty()
        ? ""
        : indent
            + "/** "
            + String.join("\n" + indent + " * ", lines).replace("*/", "* /")
            + " */\n";
  }
}
