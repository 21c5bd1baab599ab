package dev.cloche.bindings.internal.sql;

import dev.cloche.RefusalException;
import dev.cloche.bindings.SqlType;
import dev.cloche.bindings.internal.Transaction.TypedNull;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that the guest passes to a statement.
 *
 * @param type null if none was declared
 */
public record Parameter(String name, @Nullable SqlType type, boolean isOptional) {
  /** Bounded, because a number's size sets the work of parsing and sending it. */
  private static final Pattern DECIMAL =
      Pattern.compile("[-+]?\\d{1,1000}(?:\\.\\d{1,1000})?(?:[eE][-+]?\\d{1,3})?");

  private static final int MAX_INTEGER_BITS = 4096;

  Map<String, Object> schema() {
    List<String> types =
        type == null
            ? List.of()
            : switch (type) {
              case TEXT, DATE, TIMESTAMP, UUID -> List.of("string");
              case INTEGER -> List.of("integer");
              case DECIMAL -> List.of("number", "string");
              case BOOLEAN -> List.of("boolean");
              case BYTES -> List.of();
            };
    String description =
        type == SqlType.TEXT || type == SqlType.INTEGER || type == SqlType.BOOLEAN
            ? ""
            : expected();
    if (types.isEmpty()) {
      return Map.of("description", description);
    }
    return Map.of(
        "type",
        isOptional ? Stream.concat(types.stream(), Stream.of("null")).toList() : types,
        "description",
        description);
  }

  /** Takes a value that fits {@link #schema}. */
  @Nullable Object toJdbc(@Nullable Object value) {
    if (value == null && (type == null || isOptional)) {
      return type == null ? null : nullOf(type);
    }
    if (value == null || value instanceof Map<?, ?> || value instanceof Collection<?>) {
      throw wrong();
    }
    try {
      return type == null ? scalar(value) : convert(value, type);
    } catch (DateTimeException | IllegalArgumentException e) {
      throw wrong();
    }
  }

  /** Without a name, PostgreSQL's driver would give a timestamp or a UUID no type. */
  private static TypedNull nullOf(SqlType declared) {
    return switch (declared) {
      case TEXT -> new TypedNull(Types.VARCHAR, null);
      case INTEGER -> new TypedNull(Types.INTEGER, null);
      case DECIMAL -> new TypedNull(Types.NUMERIC, null);
      case BOOLEAN -> new TypedNull(Types.BOOLEAN, null);
      case DATE -> new TypedNull(Types.DATE, null);
      case BYTES -> new TypedNull(Types.VARBINARY, null);
      case TIMESTAMP -> new TypedNull(Types.TIMESTAMP_WITH_TIMEZONE, "timestamptz");
      case UUID -> new TypedNull(Types.OTHER, "uuid");
    };
  }

  private Object convert(Object value, SqlType declared) {
    return switch (declared) {
      case TEXT, INTEGER, BOOLEAN -> scalar(value);
      case DECIMAL -> decimal(scalar(value).toString());
      case DATE -> LocalDate.parse(value.toString());
      case TIMESTAMP ->
          DateTimeFormatter.ISO_DATE_TIME.parseBest(
              value.toString(), OffsetDateTime::from, LocalDateTime::from);
      case UUID -> UUID.fromString(value.toString());
      case BYTES -> {
        if (!(value instanceof byte[])) {
          throw wrong();
        }
        yield value;
      }
    };
  }

  private Object scalar(Object value) {
    if (value instanceof BigDecimal number
        && number.unscaledValue().bitLength() > MAX_INTEGER_BITS) {
      throw tooLong();
    }
    if (value instanceof BigInteger integer) {
      if (integer.bitLength() > MAX_INTEGER_BITS) {
        throw tooLong();
      }
      return new BigDecimal(integer);
    }
    // As a double, 0.1 would not equal a decimal column's 0.1.
    return value instanceof Double number && Double.isFinite(number)
        ? BigDecimal.valueOf(number)
        : value;
  }

  private BigDecimal decimal(String digits) {
    if (!DECIMAL.matcher(digits).matches()) {
      throw wrong();
    }
    return new BigDecimal(digits);
  }

  private String expected() {
    if (type == null) {
      return "a string, a number, a boolean, bytes or null";
    }
    return switch (type) {
      case TEXT -> "a string";
      case INTEGER -> "a whole number";
      case DECIMAL -> "a number, or its digits as a string";
      case BOOLEAN -> "true or false";
      case DATE -> "a date, such as 2025-03-01";
      case TIMESTAMP -> "a date and time, such as 2025-03-01T09:30:00Z";
      case BYTES -> "bytes";
      case UUID -> "a UUID";
    };
  }

  private RefusalException wrong() {
    return new RefusalException("The argument " + name + " must be " + expected() + ".");
  }

  private RefusalException tooLong() {
    return new RefusalException("The argument " + name + " has too many digits.");
  }
}
