package dev.cloche.javascript.internal;

import dev.cloche.javascript.internal.intl.Dates;
import dev.cloche.services.spi.Zone;
import dev.cloche.spi.language.Host;

/** The zone of a guest's {@code Date}s. local-time.c is the other side. */
final class LocalZone {
  private static final int MAX_NAME_BYTES = 100;

  private final QuickJs js;
  private final Host host;
  private String variable = "";
  private Zone zone = Zone.UTC;

  LocalZone(QuickJs js, Host host) {
    this.js = js;
    this.host = host;
  }

  int offsetMillis(long given, long millis, boolean isLocal) {
    return isLocal ? zoneOf(given).offsetMillisAtLocal(millis) : zoneOf(given).offsetMillis(millis);
  }

  /** What {@code toString} ends in. Most jobs are in UTC, and need not load ICU for it. */
  String suffix(long given, long millis) {
    Zone local = zoneOf(given);
    return " ("
        + (local.id().equals(Zone.UTC.id())
            ? "Coordinated Universal Time"
            : Dates.nameOf(local, millis))
        + ")";
  }

  private Zone zoneOf(long given) {
    String now =
        given == QuickJs.UNDEFINED
            ? host.env().getOrDefault("TZ", "")
            : !QuickJs.isString(given)
                ? ""
                : js.readText(
                    given,
                    (address, length) ->
                        js.instance.readString(address, Math.min(length, MAX_NAME_BYTES)));
    if (!now.equals(variable)) {
      variable = now;
      zone = Zone.ofVariable(now);
    }
    return zone;
  }
}
