package dev.cloche;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.internal.value.ValueWriter;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Enumeration;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * JSON that is made a piece at a time as it is read, so that a large result is never held twice.
 */
final class JsonPieces {
  /** A multiple of three, so that base64 needs no padding between pieces. */
  private static final int PIECE_LENGTH = 48 * 1024;

  private final List<Supplier<String>> pieces = new ArrayList<>();

  /** Adds text that is JSON already. */
  JsonPieces raw(String json) {
    return raw(() -> json);
  }

  JsonPieces raw(Supplier<String> json) {
    pieces.add(json);
    return this;
  }

  /** Adds a small value. */
  JsonPieces value(@Nullable Object value) {
    return raw(ValueWriter.toJson(value));
  }

  JsonPieces string(String text) {
    return quoted(
        text.length(),
        (from, to) -> {
          String json = ValueWriter.toJson(text.substring(from, to));
          return json.substring(1, json.length() - 1);
        });
  }

  JsonPieces bytes(byte @Nullable [] bytes) {
    return bytes == null
        ? raw("null")
        : raw("{\"$bytes\":")
            .quoted(
                bytes.length,
                (from, to) ->
                    Base64.getEncoder().encodeToString(Arrays.copyOfRange(bytes, from, to)))
            .raw("}");
  }

  String join() {
    return pieces.stream().map(Supplier::get).collect(Collectors.joining());
  }

  @SuppressWarnings("JdkObsolete") // It is what SequenceInputStream takes.
  InputStream open() {
    Iterator<Supplier<String>> rest = pieces.iterator();
    return new SequenceInputStream(
        new Enumeration<>() {
          @Override
          public boolean hasMoreElements() {
            return rest.hasNext();
          }

          @Override
          public InputStream nextElement() {
            return new ByteArrayInputStream(rest.next().get().getBytes(UTF_8));
          }
        });
  }

  private JsonPieces quoted(int length, BiFunction<Integer, Integer, String> range) {
    raw("\"");
    for (long at = 0; at < length; at += PIECE_LENGTH) {
      int from = (int) at;
      int to = (int) Math.min(length, at + PIECE_LENGTH);
      raw(() -> range.apply(from, to));
    }
    return raw("\"");
  }
}
