package dev.cloche.bindings.internal.audit;

import dev.cloche.AuditRecord;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One audit record, as the spool and the table hold it. */
public record Row(
    String id,
    boolean isUnfinished,
    long timeMillis,
    String tenant,
    @Nullable String user,
    String json) {
  private static final String STARTED = "started";
  private static final String NO_USER = "-";
  private static final int FIELDS = 6;

  public static Row of(AuditRecord record) {
    return new Row(
        record.id(),
        record.isUnfinished(),
        record.time().toEpochMilli(),
        record.tenant(),
        record.user().orElse(null),
        record.toJson());
  }

  /** Undoes {@link #toLine}, unless the disk has damaged it. */
  static Optional<Row> parse(String line) {
    String[] fields = line.split("\t", FIELDS);
    try {
      return fields.length < FIELDS
          ? Optional.empty()
          : Optional.of(
              new Row(
                  fields[0],
                  fields[1].equals(STARTED),
                  Long.parseLong(fields[2]),
                  nameOf(fields[3]),
                  fields[4].equals(NO_USER) ? null : nameOf(fields[4]),
                  fields[5]));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /**
   * Not text, which PostgreSQL refuses if it has a NUL, and not UTF-8, which merges lone
   * surrogates.
   */
  static byte[] bytesOf(String name) {
    var bytes = ByteBuffer.allocate(2 * name.length());
    bytes.asCharBuffer().put(name);
    return bytes.array();
  }

  String toLine() {
    return String.join(
        "\t",
        id,
        isUnfinished ? STARTED : "ended",
        String.valueOf(timeMillis),
        hexOf(tenant),
        user == null ? NO_USER : hexOf(user),
        json);
  }

  private static String hexOf(String name) {
    return HexFormat.of().formatHex(bytesOf(name));
  }

  private static String nameOf(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex)).asCharBuffer().toString();
  }
}
