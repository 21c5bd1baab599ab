package dev.cloche.spi.support;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Stores Cloche's own records of plain data, for the same build of Cloche to read. */
public final class Records {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Records() {}

  /** Writes a public record. */
  public static byte[] toJson(Record record) {
    try {
      return MAPPER.writeValueAsBytes(record);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads it back. */
  public static <T extends Record> T fromJson(byte[] json, Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
