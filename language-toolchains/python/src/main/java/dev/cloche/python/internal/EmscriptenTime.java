package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.services.spi.Zone;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The C library's clocks and calendar. */
public final class EmscriptenTime {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final int FIRST_YEAR = 1900;
  private static final long MAX_SECONDS = 1L << 52;
  private static final int MAX_ABBREVIATION_CHARS = 16;
  private static final int IS_DAYLIGHT = 32;
  private static final long HALF_YEAR_MILLIS = Duration.ofDays(183).toMillis();

  private final Memory memory;
  private final Host host;
  private String variable = "";
  private Zone zone = Zone.UTC;

  EmscriptenTime(Memory memory, Host host) {
    this.memory = memory;
    this.host = host;
  }

  @Import("emscripten_date_now")
  public double epochMillis() {
    return host.epochNanos() / NANOS_PER_MILLI;
  }

  @Import("emscripten_get_now")
  public double elapsedMillis() {
    return host.elapsedNanos() / NANOS_PER_MILLI;
  }

  /** The C library asks only once, as the image is built. */
  @Import("_tzset_js")
  public void describeZone(int offsetOut, int daylightOut, int standardName, int daylightName) {
    memory.writeInt(offsetOut, 0);
    memory.writeInt(daylightOut, 0);
    memory
        .writableView(LowMemory.ZONE_NAMES, 2 * Integer.BYTES)
        .putInt(standardName)
        .putInt(daylightName);
    name(Zone.UTC.id());
  }

  @Import("_gmtime_js")
  public void toCalendar(long seconds, int out) {
    write(clamp(seconds), Zone.UTC, out);
  }

  @Import("_localtime_js")
  public void toLocalCalendar(long seconds, int out) {
    write(clamp(seconds), localZone(), out);
    name(localZone().abbreviation(1000 * clamp(seconds)));
  }

  @Import("_timegm_js")
  public long toSeconds(int fields) {
    return normalise(fields, Zone.UTC);
  }

  @Import("_mktime_js")
  public long localToSeconds(int fields) {
    return normalise(fields, localZone());
  }

  /** Reads a {@code struct tm} whose fields may be out of range, and puts them in range. */
  private long normalise(int fields, Zone in) {
    ByteBuffer given = memory.view(fields, IS_DAYLIGHT + Integer.BYTES);
    try {
      long local =
          LocalDate.of(FIRST_YEAR, 1, 1)
              .plusYears(given.getInt(20))
              .plusMonths(given.getInt(16))
              .plusDays(given.getInt(12) - 1L)
              .atStartOfDay()
              .plusHours(given.getInt(8))
              .plusMinutes(given.getInt(4))
              .plusSeconds(given.getInt(0))
              .toEpochSecond(ZoneOffset.UTC);
      long seconds =
          local - offsetMillis(in, 1000 * clamp(local), given.getInt(IS_DAYLIGHT)) / 1000;
      write(clamp(seconds), in, fields);
      return seconds;
    } catch (DateTimeException e) {
      return -1;
    }
  }

  /** A program may say whether its reading is of daylight time, or leave that open with -1. */
  private static int offsetMillis(Zone in, long localMillis, int isDaylight) {
    if (isDaylight < 0) {
      return in.offsetMillisAtLocal(localMillis);
    }
    return isDaylight == 0
        ? in.standardOffsetMillis(localMillis)
        : Math.max(
            in.offsetMillisAtLocal(localMillis), in.offsetMillis(localMillis - HALF_YEAR_MILLIS));
  }

  /** Fills a {@code struct tm}. */
  private void write(long seconds, Zone in, int out) {
    int offsetMillis = in.offsetMillis(1000 * seconds);
    var time = LocalDateTime.ofEpochSecond(seconds + offsetMillis / 1000, 0, ZoneOffset.UTC);
    memory
        .writableView(out, 40)
        .putInt(time.getSecond())
        .putInt(time.getMinute())
        .putInt(time.getHour())
        .putInt(time.getDayOfMonth())
        .putInt(time.getMonthValue() - 1)
        .putInt(time.getYear() - FIRST_YEAR)
        .putInt(time.getDayOfWeek().getValue() % 7)
        .putInt(time.getDayOfYear() - 1)
        .putInt(offsetMillis == in.standardOffsetMillis(1000 * seconds) ? 0 : 1)
        .putInt(offsetMillis / 1000);
  }

  /**
   * A zone has had more than two names, so both of the C library's become the one that is wanted.
   */
  private void name(String abbreviation) {
    byte[] text =
        (abbreviation.substring(0, Math.min(abbreviation.length(), MAX_ABBREVIATION_CHARS)) + '\0')
            .getBytes(UTF_8);
    memory.write(memory.readInt(LowMemory.ZONE_NAMES), text);
    memory.write(memory.readInt(LowMemory.ZONE_NAMES + Integer.BYTES), text);
  }

  private Zone localZone() {
    String now =
        memory.readString(
            LowMemory.ZONE, memory.stringLength(LowMemory.ZONE, LowMemory.MAX_ZONE_BYTES));
    if (!now.equals(variable)) {
      variable = now;
      zone = Zone.ofVariable(now);
    }
    return zone;
  }

  /** Python refuses the years that this touches. */
  private static long clamp(long seconds) {
    return Math.max(-MAX_SECONDS, Math.min(seconds, MAX_SECONDS));
  }
}
