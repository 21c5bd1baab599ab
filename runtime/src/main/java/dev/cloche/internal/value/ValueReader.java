package dev.cloche.internal.value;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberInput;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.cloche.spi.support.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON, with the tags that {@code Value} lists, into plain Java objects. */
public final class ValueReader {
  /** The deepest that arrays and objects may nest. */
  public static final int MAX_DEPTH = 500;

  /** The most digits that anyone prints of a double. */
  private static final int DOUBLE_DIGITS = 17;

  /** An object that has a tag's shape. Only its parent knows whether it is one. */
  private record Candidate(String key, @Nullable Object content) {}

  /** What is made. Only the last parses long numbers, which takes more than linear time. */
  private enum Goal {
    NOTHING,
    JSON,
    JAVA
  }

  private static final Pattern INTEGER = Pattern.compile("-?(?:0|[1-9]\\d*+)");

  /** An application could not round or add a decimal with a much larger exponent. */
  private static final Pattern DECIMAL =
      Pattern.compile(INTEGER + "(?:\\.\\d++)?(?:[eE][-+]?\\d{1,4})?");

  private final JsonParser parser;
  private final Goal goal;

  private ValueReader(JsonParser parser, Goal goal) {
    this.parser = parser;
    this.goal = goal;
  }

  /** Reads what a user or a guest wrote. */
  public static @Nullable Object read(String json) {
    // Editors on Windows start files with a byte-order mark.
    return read(json.startsWith("\uFEFF") ? json.substring(1) : json, Goal.JAVA);
  }

  /** Reads a guest's value only for {@link ValueWriter} to write it again. */
  public static @Nullable Object readForJson(String json) {
    return read(json, Goal.JSON);
  }

  /** Reads the {@code name} that a host call's request starts with, and none of the rest. */
  public static String leadingName(String json) {
    try (JsonParser parser = Json.FACTORY.createParser(json)) {
      if (parser.nextToken() == JsonToken.START_OBJECT
          && "name".equals(parser.nextFieldName())
          && parser.nextToken() == JsonToken.VALUE_STRING) {
        return parser.getText();
      }
      throw new ValueException("of a host call must be an object that starts with its name");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Checks a guest's text, without the heap that its objects would take. */
  public static void check(String json) {
    read(json, Goal.NOTHING);
  }

  private static @Nullable Object read(String json, Goal goal) {
    try (JsonParser parser = Json.FACTORY.createParser(json)) {
      if (parser.nextToken() == null) {
        throw new ValueException("is empty, and not JSON");
      }
      var reader = new ValueReader(parser, goal);
      Object value = reader.resolve(reader.next(0));
      if (parser.nextToken() != null) {
        throw new ValueException("has more than one JSON value");
      }
      return value;
    } catch (JsonProcessingException e) {
      var at = e.getLocation();
      String place =
          at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
      throw new ValueException("is not valid JSON" + place + ": " + e.getOriginalMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private @Nullable Object next(int depth) throws IOException {
    return switch (parser.currentToken()) {
      case START_ARRAY -> array(depth);
      case START_OBJECT -> object(depth);
      case VALUE_STRING -> parser.getText();
      case VALUE_NUMBER_INT ->
          goal == Goal.JAVA ? parser.getNumberValue() : new ValueWriter.Digits(parser.getText());
      case VALUE_NUMBER_FLOAT -> number(parser.getText(), DECIMAL, ValueReader::fraction);
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      default -> null;
    };
  }

  private List<@Nullable Object> array(int depth) throws IOException {
    checkDepth(depth);
    List<@Nullable Object> elements = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      Object element = resolve(next(depth + 1));
      if (goal != Goal.NOTHING) {
        elements.add(element);
      }
    }
    return elements;
  }

  private Object object(int depth) throws IOException {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    String key = parser.nextFieldName();
    if (key != null && key.startsWith("$")) {
      parser.nextToken();
      // A wrapper is no level of the user's value. Jackson bounds a tower of them.
      Object content = next(key.equals("$object") ? depth : depth + 1);
      String second = parser.nextFieldName();
      if (second == null) {
        return new Candidate(key, content);
      }
      members.put(key, resolve(content));
      key = second;
    }
    checkDepth(depth);
    for (; key != null; key = parser.nextFieldName()) {
      parser.nextToken();
      Object member = resolve(next(depth + 1));
      if (goal != Goal.NOTHING) {
        members.put(key, member);
      }
    }
    return members;
  }

  private @Nullable Object resolve(@Nullable Object value) {
    if (!(value instanceof Candidate tag)) {
      return value;
    }
    try {
      return switch (tag.key()) {
        case "$bytes" -> Base64.getDecoder().decode(textOf(tag));
        case "$number" -> nonFinite(textOf(tag));
        case "$integer" ->
            number(
                textOf(tag),
                INTEGER,
                digits -> narrowest(NumberInput.parseBigInteger(digits, true)));
        case "$decimal" ->
            number(textOf(tag), DECIMAL, digits -> NumberInput.parseBigDecimal(digits, true));
        case "$object" -> unwrap(tag.content());
        // Such as JSON Schema's {"$ref": ...}, which a person would not think to wrap.
        default -> literal(tag);
      };
    } catch (IllegalArgumentException e) {
      throw new ValueException("has a malformed " + tag.key() + " at " + path());
    }
  }

  private Object unwrap(@Nullable Object content) {
    if (content instanceof Candidate wrapped) {
      return literal(wrapped);
    }
    if (content instanceof Map<?, ?>) {
      return content;
    }
    throw new IllegalArgumentException();
  }

  private Map<String, @Nullable Object> literal(Candidate object) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    members.put(object.key(), resolve(object.content()));
    return members;
  }

  private static String textOf(Candidate tag) {
    if (tag.content() instanceof String text) {
      return text;
    }
    throw new IllegalArgumentException();
  }

  private static double nonFinite(String name) {
    return switch (name) {
      case "NaN" -> Double.NaN;
      case "Infinity" -> Double.POSITIVE_INFINITY;
      case "-Infinity" -> Double.NEGATIVE_INFINITY;
      default -> throw new IllegalArgumentException();
    };
  }

  private static Number narrowest(BigInteger integer) {
    if (integer.bitLength() < Integer.SIZE) {
      return integer.intValue();
    }
    return integer.bitLength() < Long.SIZE ? (Number) integer.longValue() : integer;
  }

  private Object number(String text, Pattern form, Function<String, Number> parse) {
    if (!form.matcher(text).matches()) {
      throw new ValueException(
          "has a number at " + path() + " that is malformed, or has an exponent beyond 9999");
    }
    return goal == Goal.JAVA ? parse.apply(text) : new ValueWriter.Digits(text);
  }

  /** A double, unless that would lose digits that were written. */
  private static Number fraction(String text) {
    double nearest = NumberInput.parseDouble(text, true);
    if (text.length() < DOUBLE_DIGITS && Double.isFinite(nearest) && nearest != 0) {
      return nearest;
    }
    BigDecimal written = NumberInput.parseBigDecimal(text, true);
    if (!Double.isFinite(nearest) || written.precision() > 2 * DOUBLE_DIGITS) {
      return written;
    }
    var shortest = new BigDecimal(NumberOutput.toString(nearest, true));
    var longest = new BigDecimal(nearest, new MathContext(DOUBLE_DIGITS));
    boolean printsBack = written.compareTo(shortest) == 0 || written.compareTo(longest) == 0;
    return printsBack ? (Number) nearest : written;
  }

  private void checkDepth(int depth) {
    if (depth >= MAX_DEPTH) {
      throw new ValueException("is nested more than " + MAX_DEPTH + " deep at " + path());
    }
  }

  private String path() {
    return ValueWriter.pathOf(parser.getParsingContext());
  }
}
