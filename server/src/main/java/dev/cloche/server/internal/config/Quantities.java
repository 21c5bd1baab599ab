package dev.cloche.server.internal.config;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads amounts as people type them. */
public final class Quantities {
  private static final Pattern QUANTITY = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?([a-z]*)");

  private Quantities() {}

  /**
   * Reads {@code 500ms}, {@code 5s}, {@code 2m}, {@code 30d}, {@code 1m30s} or ISO 8601's {@code
   * PT30S}.
   */
  public static final class Time implements ITypeConverter<Duration> {
    private static final String EXPECTED = "a time with its unit, such as 500ms, 5s or 1m30s";
    private static final Pattern ISO = Pattern.compile("(?i)P[\\d.,DTHMS]{1,60}");
    private static final Pattern AFTER_UNIT = Pattern.compile("(?i)(?<=[a-z]) ?(?=\\d)");
    private static final Map<String, Long> NANOS =
        Map.of(
            "ms",
            1_000_000L,
            "s",
            1_000_000_000L,
            "m",
            60_000_000_000L,
            "min",
            60_000_000_000L,
            "h",
            3_600_000_000_000L,
            "d",
            86_400_000_000_000L);

    @Override
    public Duration convert(String text) {
      Duration time = Duration.ZERO;
      try {
        if (ISO.matcher(text.strip()).matches()) {
          time = Duration.parse(text.strip());
        } else {
          for (String part : AFTER_UNIT.split(text, -1)) {
            time = time.plusNanos(parse(part, NANOS, EXPECTED));
          }
        }
      } catch (DateTimeParseException | TypeConversionException e) {
        throw new TypeConversionException("'" + text + "' is not " + EXPECTED);
      }
      return Collections.min(List.of(time, Duration.ofNanos(Long.MAX_VALUE)));
    }
  }

  /**
   * Reads {@code 65536}, {@code 64MiB}, {@code 64Mi} or {@code 64MB}. A lone letter is binary, as
   * for the JVM.
   */
  public static final class Bytes implements ITypeConverter<Long> {
    private static final Map<String, Long> BYTES = new HashMap<>(Map.of("", 1L, "b", 1L));

    static {
      long binary = 1;
      long decimal = 1;
      for (String prefix : List.of("k", "m", "g")) {
        binary *= 1024;
        decimal *= 1000;
        BYTES.putAll(
            Map.of(
                prefix,
                binary,
                prefix + "i",
                binary,
                prefix + "ib",
                binary,
                prefix + "b",
                decimal));
      }
    }

    @Override
    public Long convert(String text) {
      return parse(text, BYTES, "a size, such as 64MiB");
    }
  }

  private static long parse(String text, Map<String, Long> units, String expected) {
    Matcher quantity = QUANTITY.matcher(text.strip().toLowerCase(Locale.ROOT));
    Long unit = quantity.matches() ? units.get(quantity.group(2)) : null;
    if (unit == null) {
      throw new TypeConversionException("'" + text + "' is not " + expected);
    }
    BigDecimal amount = new BigDecimal(quantity.group(1)).multiply(BigDecimal.valueOf(unit));
    return amount.min(BigDecimal.valueOf(Long.MAX_VALUE)).longValue();
  }
}
