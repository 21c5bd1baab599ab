package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.internal.value.Mapping;
import dev.cloche.internal.value.ValueWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes bindings as a Python stub. */
final class PythonDeclarations extends DeclarationWriter {
  private static final String INDENT = "    ";
  private static final Pattern KEYWORD =
      Pattern.compile(
          "and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|None|True|False");

  PythonDeclarations(Mapping mapping) {
    super(mapping);
  }

  @Override
  String preamble() {
    return """
        # These globals exist already. Await each call in async code; without an event loop, just call it.
        # Dates are ISO 8601 strings.
        from decimal import Decimal
        from typing import Any, Literal, NotRequired, TypedDict
        """;
  }

  @Override
  String declare(String name, Capability capability) {
    if (capability.isFunction()) {
      return function("", name, requireNonNull(capability.members().get("")));
    }
    var text =
        new StringBuilder("class ")
            .append(name)
            .append(":\n")
            .append(docstring(INDENT, capability.description(), List.of()));
    capability
        .members()
        .forEach(
            (member, function) ->
                text.append(INDENT + "@staticmethod\n").append(function(INDENT, member, function)));
    return text.append(capability.members().isEmpty() ? INDENT + "...\n" : "").toString();
  }

  @Override
  String declareFetch(String description) {
    String usage =
        "The response has status, ok, headers, content, text and json(). urllib.request works too.";
    return "async def fetch(url: str, *, method: str = \"GET\", headers: dict[str, str] = ..., body: str | bytes = ..., json: Any = ...) -> Any:\n"
        + docstring(INDENT, (description + "\n" + usage).strip(), List.of());
  }

  @Override
  String define(String name, Schema object) {
    List<Parameter> members = membersOf(object);
    Function<Parameter, String> type =
        member ->
            (member.isOptional() ? "NotRequired[%s]" : "%s")
                .formatted(typeOf(member.schema(), name + " " + member.name()));
    if (!areNames(members)) {
      String fields =
          members.stream()
              .map(member -> ValueWriter.toJson(member.name()) + ": " + type.apply(member))
              .collect(Collectors.joining(", "));
      return "%s = TypedDict(\"%s\", {%s})\n".formatted(name, name, fields);
    }
    var text =
        new StringBuilder("class ")
            .append(name)
            .append("(TypedDict):\n")
            .append(docstring(INDENT, object.description(), members));
    members.forEach(
        member ->
            text.append(INDENT)
                .append(member.name())
                .append(": ")
                .append(type.apply(member))
                .append('\n'));
    return text.toString();
  }

  @Override
  String literals(List<?> values) {
    return values.stream()
        .map(
            value ->
                value == null
                    ? "None"
                    : value instanceof Boolean truth
                        ? (truth ? "True" : "False")
                        : ValueWriter.toJson(value))
        .collect(Collectors.joining(", ", "Literal[", "]"));
  }

  @Override
  String spell(String type, Supplier<String> content) {
    return switch (type) {
      case "null" -> "None";
      case "boolean" -> "bool";
      case "string" -> "str";
      case "number" -> "float";
      case "integer" -> "int";
      case "decimal" -> "Decimal";
      case "bytes" -> "bytes";
      case "array" -> "list[" + content.get() + "]";
      case "object" -> "dict[str, " + content.get() + "]";
      default -> "Any";
    };
  }

  private String function(String indent, String name, HostFunction function) {
    Schema tool = function.toolSchema();
    List<Parameter> parameters = tool == null ? parametersOf(function) : membersOf(tool);
    List<String> spelled = new ArrayList<>();
    if (tool != null && !areNames(parameters)) {
      spelled.add("args: " + typeOf(tool, name + " args"));
    } else {
      boolean onlyOptionalFollow = true;
      for (int i = parameters.size() - 1; i >= 0; i--) {
        Parameter parameter = parameters.get(i);
        onlyOptionalFollow = (onlyOptionalFollow || tool != null) && parameter.isOptional();
        String safeName =
            KEYWORD.matcher(parameter.name()).matches() ? parameter.name() + "_" : parameter.name();
        spelled.add(
            0,
            safeName
                + ": "
                + typeOf(parameter.schema(), name + " " + parameter.name())
                + (onlyOptionalFollow ? " = ..." : ""));
      }
      if (tool != null && !spelled.isEmpty()) {
        spelled.add(0, "*");
      }
    }
    String docstring = docstring(indent + INDENT, function.description(), parameters);
    String safeName = KEYWORD.matcher(name).matches() ? name + "_" : name;
    return "%sasync def %s(%s) -> %s:%s"
        .formatted(
            indent,
            safeName,
            String.join(", ", spelled),
            resultOf(function),
            docstring.isEmpty() ? " ...\n" : "\n" + docstring);
  }

  private static boolean areNames(List<Parameter> members) {
    return members.stream()
        .map(Parameter::name)
        .allMatch(name -> Capability.isIdentifier(name) && !KEYWORD.matcher(name).matches());
  }

  private static String docstring(String indent, String description, List<Parameter> parameters) {
    List<String> lines = commentOf(description, parameters, "%s: %s");
    String text = String.join("\n" + indent, lines).replace("\\", "\\\\").replace("\"", "\\\"");
    return lines.isEmpty() ? "" : indent + "\"\"\"" + text + "\"\"\"\n";
  }
}
