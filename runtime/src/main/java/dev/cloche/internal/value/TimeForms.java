package dev.cloche.internal.value;

import com.fasterxml.jackson.annotation.JsonFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZonedDateTime;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The text that dates and times must be given as. Jackson also takes numbers, as seconds or as
 * days, but a guest means milliseconds or 20260301 at least as often.
 */
final class TimeForms {
  private static final Map<Class<?>, String> EXAMPLES =
      Map.ofEntries(
          Map.entry(Instant.class, "2026-03-01T09:30:00Z"),
          Map.entry(OffsetDateTime.class, "2026-03-01T09:30:00+01:00"),
          Map.entry(ZonedDateTime.class, "2026-03-01T09:30:00+01:00"),
          Map.entry(LocalDateTime.class, "2026-03-01T09:30:00"),
          Map.entry(LocalDate.class, "2026-03-01"),
          Map.entry(LocalTime.class, "09:30:00"),
          Map.entry(OffsetTime.class, "09:30:00+01:00"),
          Map.entry(YearMonth.class, "2026-03"),
          Map.entry(MonthDay.class, "--03-01"),
          Map.entry(Duration.class, "PT1M30S"),
          Map.entry(Period.class, "P1M2D"));

  private static final Pattern NUMBER = Pattern.compile("\\s*+-?[\\d.]++\\s*+");

  private TimeForms() {}

  static boolean covers(Class<?> type) {
    return EXAMPLES.containsKey(type);
  }

  static String describe(Class<?> type) {
    return "ISO 8601 text, such as \"" + EXAMPLES.get(type) + "\"";
  }

  /** Whether a reader is Jackson's own, and not one that the application has chosen. */
  static boolean isStock(Object deserializer) {
    String name = deserializer.getClass().getName();
    return name.startsWith("com.fasterxml.jackson.") || name.startsWith("tools.jackson.");
  }

  /** Whether the application has asked for something other than text. */
  static boolean isOverriddenBy(JsonFormat.Value format) {
    return format.hasShape() && format.getShape() != JsonFormat.Shape.STRING;
  }

  /**
   * Jackson would take a string of digits for a number too, unless a pattern says how to read it.
   */
  static boolean fits(String text, boolean hasPattern) {
    return hasPattern || !NUMBER.matcher(text).matches();
  }
}
