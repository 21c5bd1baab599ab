package dev.cloche.services.spi;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/**
 * A time zone, as every guest language has it. The rules are Joda-Time's copy of the IANA database,
 * because the JDK's has no abbreviations and differs from one JDK to the next.
 */
public final class Zone {
  /** The zone of a job that names none. */
  public static final Zone UTC = new Zone("UTC", null, null, 0);

  /** Beyond any date that a guest can show, and within what Joda-Time can compute. */
  private static final long MAX_MILLIS = 1L << 54;

  /** Such as {@code IST-5:30}, whose sign is the opposite of ISO 8601's. */
  private static final Pattern POSIX_OFFSET =
      Pattern.compile("([A-Za-z]{3,8})([+-]?)([01]?\\d|2[0-3])(?::([0-5]\\d))?");

  private static final Pattern ISO_OFFSET = Pattern.compile("([+-])([01]\\d|2[0-3]):?([0-5]\\d)?");

  /** Loaded only when a job names a zone. */
  private static final class Names {
    static final SortedMap<String, String> BY_ANY_CASE =
        new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    static {
      DateTimeZone.getAvailableIDs().forEach(id -> BY_ANY_CASE.put(id, id));
    }
  }

  private final String id;
  private final @Nullable DateTimeZone rules;
  private final String fixedAbbreviation;
  private final int fixedMillis;

  private Zone(
      String id, @Nullable DateTimeZone rules, @Nullable String abbreviation, int fixedMillis) {
    this.id = id;
    this.rules = rules;
    this.fixedAbbreviation = abbreviation == null ? id : abbreviation;
    this.fixedMillis = fixedMillis;
  }

  /** The zone that has an IANA name, in any case, or an offset such as {@code +05:30}. */
  public static Optional<Zone> named(String name) {
    if (name.equalsIgnoreCase(UTC.id)) {
      return Optional.of(UTC);
    }
    Matcher offset = ISO_OFFSET.matcher(name);
    if (offset.matches()) {
      return Optional.of(
          fixed(offset.group(1).equals("-"), offset.group(2), offset.group(3), null));
    }
    return Optional.ofNullable(Names.BY_ANY_CASE.get(name))
        .map(id -> new Zone(id, DateTimeZone.forID(id), null, 0));
  }

  /** The zone that a value of {@code TZ} selects. As in C, what is not understood means UTC. */
  public static Zone ofVariable(@Nullable String variable) {
    if (variable == null || variable.isEmpty()) {
      return UTC;
    }
    Matcher offset = POSIX_OFFSET.matcher(variable);
    return offset.matches()
        ? fixed(!offset.group(2).equals("-"), offset.group(3), offset.group(4), offset.group(1))
        : named(variable.replaceFirst("^:?(/usr/share/zoneinfo/)?", "")).orElse(UTC);
  }

  /** Every IANA name, in order. */
  public static List<String> names() {
    return List.copyOf(Names.BY_ANY_CASE.values());
  }

  private static Zone fixed(
      boolean isWest, String hours, @Nullable String minutes, @Nullable String abbreviation) {
    int total = 60 * Integer.parseInt(hours) + (minutes == null ? 0 : Integer.parseInt(minutes));
    String id =
        String.format(
            Locale.ROOT, "%s%02d:%02d", isWest && total > 0 ? "-" : "+", total / 60, total % 60);
    return new Zone(id, null, abbreviation, (isWest ? -60_000 : 60_000) * total);
  }

  /** Its IANA name, or its offset. */
  public String id() {
    return id;
  }

  /** How far east of UTC it is at an instant. */
  public int offsetMillis(long epochMillis) {
    return rules == null ? fixedMillis : rules.getOffset(clamp(epochMillis));
  }

  /** The same without daylight saving. */
  public int standardOffsetMillis(long epochMillis) {
    return rules == null ? fixedMillis : rules.getStandardOffset(clamp(epochMillis));
  }

  /**
   * The offset at a reading of its clocks. For one that is skipped or repeated, the earlier offset.
   */
  public int offsetMillisAtLocal(long localMillis) {
    return rules == null ? fixedMillis : rules.getOffsetFromLocal(clamp(localMillis));
  }

  /** Such as {@code CEST}. */
  public String abbreviation(long epochMillis) {
    return rules == null
        ? fixedAbbreviation
        : requireNonNullElse(rules.getNameKey(clamp(epochMillis)), id);
  }

  private static long clamp(long millis) {
    return Math.max(-MAX_MILLIS, Math.min(millis, MAX_MILLIS));
  }
}
