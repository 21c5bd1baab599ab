package dev.cloche.services.spi;

import static java.util.Objects.requireNonNull;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.joda.time.DateTimeZone;

/** Writes the IANA time zone database in the TZif format of RFC 8536, for {@code zoneinfo}. */
public final class TimeZoneFiles {
  private static final String FOLDER = "/usr/share/zoneinfo/";

  private static final long FIRST_MILLIS = Instant.parse("1800-01-01T00:00:00Z").toEpochMilli();

  /** Every irregular transition that is known comes before this. A rule takes over from here. */
  private static final int LAST_YEAR = 2090;

  /** Weekdays and leap years repeat within this many years. */
  private static final int CYCLE_YEARS = 28;

  private record Period(int offsetSeconds, boolean isDaylight, String abbreviation) {}

  private final DateTimeZone zone;

  private TimeZoneFiles(String id) {
    zone = DateTimeZone.forID(id);
  }

  /** Each zone's file, by its path in a guest. */
  public static Map<String, byte[]> all() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    for (String id : DateTimeZone.getAvailableIDs()) {
      files.put(FOLDER + id, new TimeZoneFiles(id).write());
    }
    return files;
  }

  private byte[] write() throws IOException {
    var bytes = new ByteArrayOutputStream();
    var out = new DataOutputStream(bytes);
    // The first block has times of 32 bits, and is all that dateutil reads.
    writeBlock(out, 1000L * Integer.MIN_VALUE, 1000L * Integer.MAX_VALUE, false);
    writeBlock(out, FIRST_MILLIS, startOf(LAST_YEAR), true);
    out.writeBytes("\n" + rule() + "\n");
    return bytes.toByteArray();
  }

  private void writeBlock(DataOutputStream out, long from, long until, boolean isWide)
      throws IOException {
    List<Long> transitions = transitions(from, until);
    List<Period> periods =
        Stream.concat(Stream.of(from), transitions.stream())
            .map(this::periodAt)
            .distinct()
            .toList();
    String names =
        periods.stream()
            .map(period -> period.abbreviation() + '\0')
            .distinct()
            .collect(Collectors.joining());
    writeHeader(out, transitions.size(), periods.size(), names.length());
    for (long transition : transitions) {
      if (isWide) {
        out.writeLong(transition / 1000);
      } else {
        out.writeInt((int) (transition / 1000));
      }
    }
    for (long transition : transitions) {
      out.writeByte(periods.indexOf(periodAt(transition)));
    }
    for (Period period : periods) {
      out.writeInt(period.offsetSeconds());
      out.writeBoolean(period.isDaylight());
      out.writeByte(names.indexOf(period.abbreviation() + '\0'));
    }
    out.writeBytes(names);
  }

  private static void writeHeader(DataOutputStream out, int transitions, int periods, int nameBytes)
      throws IOException {
    out.writeBytes("TZif3");
    out.write(new byte[15 + 3 * Integer.BYTES]);
    out.writeInt(transitions);
    out.writeInt(periods);
    out.writeInt(nameBytes);
  }

  /**
   * The POSIX TZ string for the years after the last transition, or none if nothing changes then.
   */
  private String rule() {
    List<Long> future = transitions(startOf(LAST_YEAR), startOf(LAST_YEAR + CYCLE_YEARS));
    if (future.isEmpty()) {
      return "";
    }
    Map<Boolean, List<Long>> byKind =
        future.stream().collect(Collectors.partitioningBy(at -> periodAt(at).isDaylight()));
    List<Long> toDaylight = requireNonNull(byKind.get(true));
    List<Long> toStandard = requireNonNull(byKind.get(false));
    return describe(periodAt(toStandard.get(0)))
        + describe(periodAt(toDaylight.get(0)))
        + ","
        + dateRule(toDaylight)
        + ","
        + dateRule(toStandard);
  }

  /** Finds a weekday of a month, and some days from it, on which all the transitions fall. */
  private String dateRule(List<Long> transitions) {
    for (int shift : new int[] {0, 1, -1, 2, -2, 3}) {
      for (boolean isLast : new boolean[] {true, false}) {
        Set<String> rules =
            transitions.stream().map(at -> dateRule(at, shift, isLast)).collect(Collectors.toSet());
        if (rules.size() == 1) {
          return rules.iterator().next();
        }
      }
    }
    throw new IllegalStateException(zone + " follows no rule that a TZ string can state");
  }

  private String dateRule(long transition, int shiftDays, boolean countsFromEnd) {
    var local =
        LocalDateTime.ofEpochSecond(
            transition / 1000 + periodAt(transition - 1).offsetSeconds(), 0, ZoneOffset.UTC);
    LocalDate day = local.toLocalDate().minusDays(shiftDays);
    int week =
        countsFromEnd && day.getDayOfMonth() + 7 > day.lengthOfMonth()
            ? 5
            : (day.getDayOfMonth() + 6) / 7;
    int seconds = local.toLocalTime().toSecondOfDay() + shiftDays * 86_400;
    return "M"
        + day.getMonthValue()
        + "."
        + week
        + "."
        + day.getDayOfWeek().getValue() % 7
        + "/"
        + clock(seconds);
  }

  private static String describe(Period period) {
    return "<" + period.abbreviation() + ">" + clock(-period.offsetSeconds());
  }

  private static String clock(int seconds) {
    int minutes = Math.abs(seconds) / 60;
    return String.format(
        Locale.ROOT, "%s%d:%02d", seconds < 0 ? "-" : "", minutes / 60, minutes % 60);
  }

  private List<Long> transitions(long from, long until) {
    List<Long> found = new ArrayList<>();
    for (long at = from, next; (next = zone.nextTransition(at)) > at && next < until; at = next) {
      found.add(next);
    }
    return found;
  }

  private Period periodAt(long millis) {
    return new Period(
        zone.getOffset(millis) / 1000, !zone.isStandardOffset(millis), zone.getNameKey(millis));
  }

  private static long startOf(int year) {
    return LocalDate.of(year, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC).toEpochMilli();
  }
}
