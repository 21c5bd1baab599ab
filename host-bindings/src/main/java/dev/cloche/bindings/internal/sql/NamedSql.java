package dev.cloche.bindings.internal.sql;

import dev.cloche.CallContext;
import dev.cloche.RefusalException;
import dev.cloche.bindings.internal.JsonText;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement as JDBC takes it.
 *
 * @param places the name that each question mark in the text stands for
 * @param parameters those that the guest passes, by name
 */
public record NamedSql(String text, List<String> places, Map<String, Parameter> parameters) {
  private static final String TENANT = "tenant";
  private static final String USER = "user";
  private static final Pattern NAME = Pattern.compile("[A-Za-z][A-Za-z0-9_]*");

  /** Finds the {@code :name} parameters outside quotes, comments and casts. */
  public static NamedSql parse(String sql) {
    if (sql.isBlank()) {
      throw new IllegalArgumentException("the statement is blank");
    }
    Placeholders parsed = Placeholders.in(sql);
    List<String> places = parsed.names();
    Map<String, Parameter> parameters = new LinkedHashMap<>();
    for (String name : places) {
      if (!NAME.matcher(name).matches()) {
        throw new IllegalArgumentException(
            "write every parameter as :name, with letters, digits and _");
      }
      if (name.equals(TENANT) || name.equals(USER)) {
        continue;
      }
      // SQL ignores case, so its author would not expect the guest to choose this value.
      if (name.equalsIgnoreCase(TENANT) || name.equalsIgnoreCase(USER)) {
        throw new IllegalArgumentException(
            "write :" + name + " in lower case, for the host to fill it in");
      }
      parameters.put(name, new Parameter(name, null, false));
    }
    return new NamedSql(parsed.text(), places, parameters);
  }

  /** The same, with one parameter declared. */
  public NamedSql with(Parameter parameter) {
    var all = new LinkedHashMap<>(parameters);
    if (all.put(parameter.name(), parameter) == null) {
      throw new IllegalArgumentException(
          "the guest's parameters are "
              + parameters.keySet()
              + ", and "
              + parameter.name()
              + " is not one");
    }
    return new NamedSql(text, places, all);
  }

  /** The schema of the guest's argument, which has no place for a tenant or a user. */
  public String jsonSchema() {
    Map<String, Object> properties = new LinkedHashMap<>();
    parameters.forEach((name, parameter) -> properties.put(name, parameter.schema()));
    List<String> required =
        parameters.values().stream().filter(one -> !one.isOptional()).map(Parameter::name).toList();
    return JsonText.readable(
            Map.of(
                "type",
                "object",
                "properties",
                properties,
                "required",
                required,
                "additionalProperties",
                false))
        .text();
  }

  /** A value for each place. */
  List<@Nullable Object> values(Map<String, @Nullable Object> arguments, CallContext context) {
    List<@Nullable Object> values = new ArrayList<>();
    for (String name : places) {
      Parameter parameter = parameters.get(name);
      if (parameter != null) {
        values.add(parameter.toJdbc(arguments.get(name)));
      } else if (name.equals(TENANT)) {
        values.add(context.tenant());
      } else {
        values.add(
            context
                .user()
                .orElseThrow(
                    () ->
                        new RefusalException(
                            "This statement is for a user, and the job has none.")));
      }
    }
    return values;
  }
}
