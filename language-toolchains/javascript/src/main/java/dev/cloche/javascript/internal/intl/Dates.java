package dev.cloche.javascript.internal.intl;

import com.ibm.icu.text.DateFormat;
import com.ibm.icu.text.DateIntervalFormat;
import com.ibm.icu.text.DateTimePatternGenerator;
import com.ibm.icu.text.DisplayContext;
import com.ibm.icu.text.RelativeDateTimeFormatter;
import com.ibm.icu.text.SimpleDateFormat;
import com.ibm.icu.util.Calendar;
import com.ibm.icu.util.GregorianCalendar;
import com.ibm.icu.util.ULocale;
import dev.cloche.services.spi.Arguments;
import dev.cloche.services.spi.Service;
import dev.cloche.services.spi.Zone;
import java.util.Date;
import java.util.Map;
import java.util.regex.Pattern;

/** Dates and times, by ICU's patterns and skeletons. */
public final class Dates {
  private static final Pattern SKELETON = Pattern.compile("[A-Za-z]{1,60}");
  private static final Pattern PATTERN = Pattern.compile(".{1,200}");
  private static final double MAX_MILLIS = 8.64e15;

  private final Formatters formatters;

  Dates(Formatters formatters) {
    this.formatters = formatters;
  }

  /** A zone's long name in English, at an instant. */
  public static String nameOf(Zone zone, long epochMillis) {
    return new SimpleDateFormat("zzzz", ULocale.US)
        .format(calendarAt(ULocale.US, zone, epochMillis));
  }

  Map<String, Service> services() {
    return Map.of(
        "zoneOfName", (arguments, host) -> zoneAt(arguments, 0).id(),
        "zoneOfVariable", (arguments, host) -> Zone.ofVariable(arguments.text(0)).id(),
        "patternOfSkeleton",
            (arguments, host) ->
                DateTimePatternGenerator.getInstance(Locales.of(arguments.text(0)))
                    .getBestPattern(
                        Formatters.checked(arguments.text(1), SKELETON),
                        DateTimePatternGenerator.MATCH_HOUR_FIELD_LENGTH),
        "patternOfStyles", (arguments, host) -> patternOfStyles(arguments),
        "date", (arguments, host) -> format(arguments),
        "dateRange", (arguments, host) -> formatRange(arguments),
        "relativeTime", (arguments, host) -> formatRelative(arguments));
  }

  private static String patternOfStyles(Arguments arguments) {
    DateFormat format =
        DateFormat.getDateTimeInstance(
            arguments.integer(1, "dateStyle", DateFormat.NONE, DateFormat.SHORT),
            arguments.integer(2, "timeStyle", DateFormat.NONE, DateFormat.SHORT),
            Locales.of(arguments.text(0)));
    return ((SimpleDateFormat) format).toPattern();
  }

  private Object format(Arguments arguments) {
    String tag = arguments.text(0);
    String pattern = arguments.text(1);
    Zone zone = zoneAt(arguments, 2);
    SimpleDateFormat format =
        formatters.get(
            SimpleDateFormat.class,
            () -> {
              ULocale locale = Locales.of(tag);
              var made = new SimpleDateFormat(Formatters.checked(pattern, PATTERN), locale);
              made.setCalendar(calendarAt(locale, zone, 0));
              return made;
            },
            tag,
            pattern,
            zone.id());
    Long millis = millisAt(arguments, 3);
    return arguments.flag(4)
        ? Pieces.of(format.formatToCharacterIterator(millis))
        : format.format(millis);
  }

  private static Object formatRange(Arguments arguments) {
    ULocale locale = Locales.of(arguments.text(0));
    Zone zone = zoneAt(arguments, 2);
    String skeleton =
        DateTimePatternGenerator.getEmptyInstance()
            .getSkeleton(Formatters.checked(arguments.text(1), PATTERN));
    return Pieces.textOrPieces(
        DateIntervalFormat.getInstance(skeleton, locale)
            .formatToValue(
                calendarAt(locale, zone, millisAt(arguments, 3)),
                calendarAt(locale, zone, millisAt(arguments, 4))),
        arguments.flag(5));
  }

  private Object formatRelative(Arguments arguments) {
    String tag = arguments.text(0);
    var style = RelativeDateTimeFormatter.Style.valueOf(arguments.text(1));
    RelativeDateTimeFormatter format =
        formatters.get(
            RelativeDateTimeFormatter.class,
            () ->
                RelativeDateTimeFormatter.getInstance(
                    Locales.of(tag), null, style, DisplayContext.CAPITALIZATION_NONE),
            tag,
            style);
    double amount = Double.parseDouble(arguments.text(2));
    var unit = RelativeDateTimeFormatter.RelativeDateTimeUnit.valueOf(arguments.text(3));
    return Pieces.textOrPieces(
        arguments.flag(4)
            ? format.formatNumericToValue(amount, unit)
            : format.formatToValue(amount, unit),
        arguments.flag(5));
  }

  /** JavaScript's calendar was never the Julian one. */
  @SuppressWarnings("JavaUtilDate") // ICU takes nothing else.
  private static Calendar calendarAt(ULocale locale, Zone zone, long epochMillis) {
    Calendar calendar = Calendar.getInstance(new IcuZone(zone), locale);
    if (calendar instanceof GregorianCalendar gregorian) {
      gregorian.setGregorianChange(new Date(Long.MIN_VALUE));
    }
    calendar.setTimeInMillis(epochMillis);
    return calendar;
  }

  private static Zone zoneAt(Arguments arguments, int index) {
    String name = arguments.text(index);
    return Zone.named(name)
        .orElseThrow(() -> new IllegalArgumentException("Invalid time zone specified: " + name));
  }

  private static long millisAt(Arguments arguments, int index) {
    double millis = arguments.number(index).doubleValue();
    if (!(Math.abs(millis) <= MAX_MILLIS)) {
      throw new IllegalArgumentException("Invalid time value");
    }
    return (long) millis;
  }
}
