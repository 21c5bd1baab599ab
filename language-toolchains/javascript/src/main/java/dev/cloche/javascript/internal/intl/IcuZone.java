package dev.cloche.javascript.internal.intl;

import com.ibm.icu.util.TimeZone;
import dev.cloche.services.spi.Zone;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Date;

/** Has ICU use a {@link Zone}'s rules in the place of its own, so that guests have one set. */
@SuppressWarnings({"serial", "JavaUtilDate"}) // It is never serialised, and ICU takes nothing else.
final class IcuZone extends TimeZone {
  private final Zone zone;

  IcuZone(Zone zone) {
    this.zone = zone;
    setID(Character.isLetter(zone.id().charAt(0)) ? zone.id() : "GMT" + zone.id());
  }

  @Override
  public void getOffset(long millis, boolean isLocal, int[] offsets) {
    int total = isLocal ? zone.offsetMillisAtLocal(millis) : zone.offsetMillis(millis);
    offsets[0] = zone.standardOffsetMillis(millis);
    offsets[1] = total - offsets[0];
  }

  @Override
  public int getOffset(int era, int year, int month, int day, int dayOfWeek, int millisOfDay) {
    return zone.offsetMillisAtLocal(
        Duration.ofDays(LocalDate.of(era == 0 ? 1 - year : year, month + 1, day).toEpochDay())
                .toMillis()
            + millisOfDay);
  }

  @Override
  public int getRawOffset() {
    return zone.standardOffsetMillis(Long.MAX_VALUE);
  }

  @Override
  public void setRawOffset(int offsetMillis) {
    throw new UnsupportedOperationException("a zone's rules are fixed");
  }

  /** ICU asks only to learn whether it need look at a date. */
  @Override
  public boolean useDaylightTime() {
    return true;
  }

  @Override
  public boolean inDaylightTime(Date date) {
    return zone.offsetMillis(date.getTime()) != zone.standardOffsetMillis(date.getTime());
  }

  @Override
  public TimeZone cloneAsThawed() {
    return new IcuZone(zone);
  }
}
