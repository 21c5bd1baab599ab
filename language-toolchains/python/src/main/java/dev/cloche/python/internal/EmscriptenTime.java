package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/** The C library's clocks and calendar. Guests live in UTC. */
public final class EmscriptenTime {
  private static final double NANOS_PER_MILLI = 1e6;
  private static final int FIRST_YEAR = 1900;
  private static final long MAX_SECONDS = 1L << 54;

  private final Memory memory;
  private final Host host;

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

  @Import("_tzset_js")
  public void describeZone(int offsetOut, int daylightOut, int standardName, int daylightName) {
    memory.writeInt(offsetOut, 0);
    memory.writeInt(daylightOut, 0);
    memory.write(standardName, "UTC\0".getBytes(UTF_8));
    memory.write(daylightName, "UTC\0".getBytes(UTF_8));
  }

  /** Fills a {@code struct tm}. Python refuses the years that the clamp touches. */
  @Import("_gmtime_js")
  public void toCalendar(long seconds, int out) {
    var time =
        LocalDateTime.ofEpochSecond(
            Math.max(-MAX_SECONDS, Math.min(seconds, MAX_SECONDS)), 0, ZoneOffset.UTC);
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
        .putLong(0);
  }

  @Import("_localtime_js")
  public void toLocalCalendar(long seconds, int out) {
    toCalendar(seconds, out);
  }

  /** Reads a {@code struct tm} whose fields may be out of range, and puts them in range. */
  @Import("_timegm_js")
  public long toSeconds(int fields) {
    ByteBuffer in = memory.view(fields, 24);
    try {
      long seconds =
          LocalDate.of(FIRST_YEAR, 1, 1)
              .plusYears(in.getInt(20))
              .plusMonths(in.getInt(16))
              .plusDays(in.getInt(12) - 1L)
              .atStartOfDay()
              .plusHours(in.getInt(8))
              .plusMinutes(in.getInt(4))
              .plusSeconds(in.getInt(0))
              .toEpochSecond(ZoneOffset.UTC);
      toCalendar(seconds, fields);
      return seconds;
    } catch (DateTimeException e) {
      return -1;
    }
  }

  @Import("_mktime_js")
  public long localToSeconds(int fields) {
    return toSeconds(fields);
  }
}
