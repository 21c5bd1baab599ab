package dev.cloche.internal.binding;

import static java.util.Objects.requireNonNull;

import dev.cloche.CallContext;
import dev.cloche.internal.value.Mapping;
import dev.cloche.spi.support.ValueException;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One function that a guest may call.
 *
 * @param tool for a tool, what describes its only argument
 */
public record HostFunction(
    List<Parameter> parameters,
    Type resultType,
    String description,
    @Nullable ToolSchema tool,
    Handler handler) {

  /** A parameter that the guest supplies. */
  public record Parameter(String name, Type type, String description) {
    boolean isOptional() {
      return (type instanceof ParameterizedType generic ? generic.getRawType() : type)
          == Optional.class;
    }
  }

  /** Returns a value, or a stage of one. */
  @FunctionalInterface
  public interface Handler {
    /** Takes arguments of the parameters' types. */
    @Nullable Object handle(List<@Nullable Object> arguments, CallContext context) throws Exception;
  }

  /** A function with Java types. */
  public static HostFunction typed(
      List<Parameter> parameters, Type resultType, String description, Handler handler) {
    return new HostFunction(parameters, resultType, description, null, handler);
  }

  /** A function of one object, which a JSON Schema describes. */
  @SuppressWarnings("unchecked") // The argument has been checked to be a JSON object.
  public static HostFunction tool(
      String jsonSchema, BiFunction<Map<String, @Nullable Object>, CallContext, ?> handler) {
    Schema schema = Schema.parse(jsonSchema);
    return new HostFunction(
        List.of(),
        Object.class,
        schema.description(),
        new ToolSchema(schema),
        (arguments, context) ->
            handler.apply(
                (Map<String, @Nullable Object>) requireNonNull(arguments.get(0)), context));
  }

  /**
   * The handler of a function that the caller answers. It returns what the caller is to be shown.
   */
  record Deferral(String jsonSchema) implements Handler {
    @Override
    public Object handle(List<@Nullable Object> arguments, CallContext context) {
      return requireNonNull(arguments.get(0));
    }
  }

  /** A function that the caller answers. With no schema, it takes any arguments. */
  public static HostFunction callersTool(String jsonSchema) {
    Schema schema = Schema.parse(jsonSchema.isEmpty() ? "{}" : jsonSchema);
    return new HostFunction(
        List.of(),
        Object.class,
        schema.description(),
        new ToolSchema(schema),
        new Deferral(jsonSchema));
  }

  boolean isCallers() {
    return handler instanceof Deferral;
  }

  HostFunction describedAs(String text) {
    return new HostFunction(parameters, resultType, text, tool, handler);
  }

  /**
   * Checks and converts what a guest passed.
   *
   * @throws ValueException if that is wrong
   */
  List<@Nullable Object> argumentsFrom(List<?> positional, Map<?, ?> keywords, Mapping mapping) {
    boolean isOneObject =
        positional.isEmpty()
            || (positional.size() == 1 && keywords.isEmpty() && positional.get(0) instanceof Map);
    if (!isOneObject && handler instanceof Deferral deferral && deferral.jsonSchema().isEmpty()) {
      return List.of(
          Stream.concat(
                  positional.stream(), keywords.isEmpty() ? Stream.empty() : Stream.of(keywords))
              .toList());
    }
    if (tool != null) {
      return Collections.singletonList(tool.argumentFrom(positional, keywords));
    }
    if (positional.size() > parameters.size()) {
      throw new ValueException(
          "takes " + parameters.size() + " arguments, but was given " + positional.size());
    }
    List<Parameter> rest = parameters.subList(positional.size(), parameters.size());
    Map<?, ?> named = withRecordFilled(keywords, rest);
    for (Object name : named.keySet()) {
      if (!isAmong(name, rest)) {
        throw new ValueException(
            "has no further parameter named "
                + name
                + ". Its parameters are: "
                + parameters.stream().map(Parameter::name).collect(Collectors.joining(", ")));
      }
    }
    List<@Nullable Object> arguments = new ArrayList<>();
    for (Parameter parameter : parameters) {
      int position = arguments.size();
      arguments.add(
          convert(
              position < positional.size() ? positional.get(position) : named.get(parameter.name()),
              parameter,
              mapping));
    }
    return Collections.unmodifiableList(arguments);
  }

  /** Keywords that name no parameter are the fields of the next one, if that has fields. */
  private static Map<?, ?> withRecordFilled(Map<?, ?> keywords, List<Parameter> rest) {
    if (rest.isEmpty()
        || keywords.keySet().stream().allMatch(name -> isAmong(name, rest))
        || !hasFields(rest.get(0).type())) {
      return keywords;
    }
    List<Parameter> later = rest.subList(1, rest.size());
    Map<Object, @Nullable Object> fields = new LinkedHashMap<>();
    Map<Object, @Nullable Object> named = new HashMap<>();
    named.put(rest.get(0).name(), fields);
    keywords.forEach((name, value) -> (isAmong(name, later) ? named : fields).put(name, value));
    return named;
  }

  private static boolean isAmong(Object name, List<Parameter> parameters) {
    return parameters.stream().anyMatch(parameter -> parameter.name().equals(name));
  }

  /** Whether it is a map, or a record or a bean of the application's. */
  private static boolean hasFields(Type type) {
    if (type instanceof ParameterizedType generic) {
      return hasFields(
          generic.getRawType() == Optional.class
              ? generic.getActualTypeArguments()[0]
              : generic.getRawType());
    }
    return type instanceof Class<?> raw
        && (Map.class.isAssignableFrom(raw)
            || !(raw.isEnum() || raw.isArray() || raw.getPackageName().startsWith("java.")));
  }

  private static @Nullable Object convert(
      @Nullable Object plain, Parameter parameter, Mapping mapping) {
    if (plain == null && parameter.type() != Object.class && !parameter.isOptional()) {
      throw new ValueException("needs the argument " + parameter.name());
    }
    try {
      return mapping.convertArgument(plain, parameter.type());
    } catch (ValueException e) {
      throw new ValueException("has a wrong argument " + parameter.name() + ": " + e.getMessage());
    }
  }

  @Nullable Schema toolSchema() {
    return tool == null ? null : tool.schema;
  }
}
