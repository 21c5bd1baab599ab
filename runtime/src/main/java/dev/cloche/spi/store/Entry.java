package dev.cloche.spi.store;

import java.util.Objects;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A durable session or prepared program, or a part of the build that some of them need. Times are
 * milliseconds since 1970.
 *
 * @param user empty if there is none
 * @param metadata a JSON object
 * @param leasedUntil until when a call has it to itself
 * @param version the fence: it rises with each lease and each write, which must name the last one
 */
public record Entry(
    String id,
    Kind kind,
    String tenant,
    String user,
    String language,
    String metadata,
    Times times,
    long leasedUntil,
    long version,
    State state) {
  private static final String ID_PREFIX = "durable-";
  private static final Pattern ID = Pattern.compile(ID_PREFIX + "[0-9a-f-]{36}");

  /** Checks that nothing is missing, for one that is read from a file. */
  public Entry {
    Stream.of(id, kind, tenant, user, language, metadata, times, state)
        .forEach(Objects::requireNonNull);
  }

  /** What an entry is. Stores keep these names. */
  public enum Kind {
    SESSION,
    PROGRAM,
    IMAGE,
    PART
  }

  /** When it was made and last used, and for how long it may be idle and may live. */
  public record Times(long created, long used, long idle, long max) {}

  /**
   * What changes with each call.
   *
   * @param image the id of the entry that it needs, or empty
   * @param units its size with all its chunks, in units of {@link Store#UNIT_BYTES}
   * @param manifest sealed bytes, which name its chunks. A listing leaves them out
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record State(String image, long units, byte[] manifest) {}

  /** An id for a session or a program, which is unguessable. */
  public static String newId() {
    return ID_PREFIX + UUID.randomUUID();
  }

  /** Whether a store is the only place where this id could be found. */
  public static boolean isId(String id) {
    return id.startsWith(ID_PREFIX) && ID.matcher(id).matches();
  }

  /** This at its next version. */
  public Entry next(State next) {
    return new Entry(
        id, kind, tenant, user, language, metadata, times, leasedUntil, version + 1, next);
  }

  /** When it ends, unless it is used before. */
  public long expires() {
    return Math.min(times.created + times.max, Math.max(times.used + times.idle, leasedUntil));
  }
}
