package dev.cloche.bindings.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.call.Value;
import org.jspecify.annotations.Nullable;

/** A value as one line of JSON, in which NUL and lone surrogates are escaped. */
public record JsonText(String text) {
  /** In the form that results have. */
  public static JsonText readable(@Nullable Object value) {
    return new JsonText(Value.of(value, Long.MAX_VALUE).json());
  }

  /** In the form that guests parse, which tells a decimal from a double. */
  public static JsonText exact(@Nullable Object value) {
    return new JsonText(Value.of(value, Long.MAX_VALUE).text());
  }

  /** A new copy of the value. */
  public @Nullable Object toJava() {
    return Value.parse(text).toJava();
  }

  /** The length in UTF-8. */
  public int bytes() {
    return text.getBytes(UTF_8).length;
  }
}
