package dev.cloche.server.internal.request;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Value;
import dev.cloche.spi.support.ValueException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A JSON object from a caller, read as the types that its fields call for. Null is as if left out.
 */
public final class Fields {
  private static final int MAX_SHOWN_CHARS = 100;

  private final String prefix;
  private final Map<?, ?> members;

  private Fields(String prefix, Map<?, ?> members) {
    this.prefix = prefix;
    this.members = members;
  }

  /** Reads a body that {@link JsonScan} has passed. An empty one has no fields. */
  public static Fields parse(String json) {
    try {
      if ((json.isBlank() ? Map.of() : Value.parse(json).toJava()) instanceof Map<?, ?> members) {
        return new Fields("", members);
      }
    } catch (ValueException e) {
      throw new Problem(400, "The body " + e.getMessage() + ".");
    }
    throw new Problem(400, "The body must be a JSON object.");
  }

  /** Refuses any other field. */
  public Fields allowOnly(Collection<String> names) {
    for (String name : names()) {
      if (!names.contains(name)) {
        throw fault(
            name.substring(0, Math.min(name.length(), MAX_SHOWN_CHARS)),
            "is not a field here; the fields are " + String.join(", ", names));
      }
    }
    return this;
  }

  /** The fields that it has. */
  public List<String> names() {
    return members.keySet().stream().map(String::valueOf).toList();
  }

  /** A field of any type. */
  public Optional<Object> any(String name) {
    return Optional.ofNullable(members.get(name));
  }

  /** A string. */
  public Optional<String> text(String name) {
    return typed(name, String.class, "a string");
  }

  /** A string that must be there. */
  public String requiredText(String name) {
    return text(name).orElseThrow(() -> fault(name, "is required"));
  }

  /** A boolean. */
  public Optional<Boolean> flag(String name) {
    return typed(name, Boolean.class, "true or false");
  }

  /** A whole number, which may be written as 1e9. */
  public Optional<Long> whole(String name) {
    try {
      return typed(name, Number.class, "a whole number")
          .map(number -> new BigDecimal(number.toString()).longValueExact());
    } catch (ArithmeticException | NumberFormatException e) {
      throw fault(name, "must be a whole number that fits 64 bits");
    }
  }

  /** A whole number, as the nearest that fits 32 bits, for a method that checks its own range. */
  public Optional<Integer> count(String name) {
    return whole(name)
        .map(number -> (int) Math.max(Integer.MIN_VALUE, Math.min(Integer.MAX_VALUE, number)));
  }

  /** A number of milliseconds. */
  public Optional<Duration> millis(String name) {
    return whole(name).map(Duration::ofMillis);
  }

  /** Text as UTF-8, or bytes. */
  public Optional<byte[]> bytes(String name) {
    return members.get(name) instanceof String text
        ? Optional.of(text.getBytes(UTF_8))
        : typed(name, byte[].class, "a string or {\"$bytes\": base64}");
  }

  /** An array. */
  public Optional<List<?>> list(String name) {
    return typed(name, List.class, "an array").map(list -> (List<?>) list);
  }

  /** An array of strings, which is empty if left out. */
  public List<String> texts(String name) {
    return elements(name, String.class, "strings");
  }

  /** An array of objects, which is empty if left out. */
  public List<Fields> objects(String name) {
    var elements = elements(name, Map.class, "objects");
    return IntStream.range(0, elements.size())
        .mapToObj(i -> new Fields(prefix + name + "[" + i + "].", elements.get(i)))
        .toList();
  }

  /** An object, which is empty if left out. */
  public Fields object(String name) {
    return new Fields(
        prefix + name + ".",
        typed(name, Map.class, "an object").map(map -> (Map<?, ?>) map).orElse(Map.of()));
  }

  /** All its fields, which must be strings. */
  public Map<String, String> textsByName() {
    return names().stream().collect(Collectors.toMap(name -> name, this::requiredText));
  }

  /** A refusal that names one of its fields. */
  public Problem fault(String name, String fault) {
    return Problem.in(prefix + name, fault);
  }

  private <T> List<T> elements(String name, Class<T> type, String plural) {
    List<?> list = list(name).orElse(List.of());
    if (!list.stream().allMatch(type::isInstance)) {
      throw fault(name, "must be an array of " + plural);
    }
    return list.stream().map(type::cast).toList();
  }

  private <T> Optional<T> typed(String name, Class<T> type, String expected) {
    Object value = members.get(name);
    if (value != null && !type.isInstance(value)) {
      throw fault(name, "must be " + expected);
    }
    return Optional.ofNullable(type.cast(value));
  }
}
