package dev.cloche.spi.call;

import dev.cloche.Limit;
import dev.cloche.Limits;
import dev.cloche.internal.value.Mapping;
import dev.cloche.internal.value.ValueReader;
import dev.cloche.internal.value.ValueWriter;
import dev.cloche.spi.support.Units;
import dev.cloche.spi.support.ValueException;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way into or out of a guest, as JSON text that is known to be well formed.
 *
 * <p>An object whose only key starts with {@code $} is a tag: {@code $bytes} (base64), {@code
 * $number} (NaN or an infinity), {@code $integer} (digits beyond 2^53), {@code $decimal} (digits),
 * or {@code $object} (a user's own object of that shape).
 */
public final class Value {
  /** Null. */
  public static final Value NULL = new Value("null");

  /** The deepest that arrays and objects may nest. */
  public static final int MAX_DEPTH = ValueReader.MAX_DEPTH;

  private final String text;

  private Value(String text) {
    this.text = text;
  }

  /**
   * Copies a Java object.
   *
   * @throws ValueException if it cannot cross, or is longer than {@code maxBytes} as text
   */
  public static Value of(@Nullable Object value, long maxBytes) {
    return of(value, maxBytes, Mapping.DEFAULT::toPlain);
  }

  /** The same, with what turns an application's own objects into maps, lists and scalars. */
  public static Value of(
      @Nullable Object value, long maxBytes, Function<Object, @Nullable Object> toPlain) {
    return of(value, maxBytes, toPlain, length -> {});
  }

  /** The same, with what is told each length that the text is about to reach, and may refuse it. */
  public static Value of(
      @Nullable Object value,
      long maxBytes,
      Function<Object, @Nullable Object> toPlain,
      LongConsumer beforeGrowth) {
    return value == null
        ? NULL
        : new Value(ValueWriter.toWire(value, maxBytes, toPlain, beforeGrowth));
  }

  /** Ends the call if a value of this many bytes is over its limit. */
  public static void checkLength(long length, Limits limits) {
    if (length > limits.valueBytes()) {
      throw Halt.limit(
          Limit.VALUE,
          "The value is larger than "
              + Units.bytes(limits.valueBytes())
              + ". Return a summary or a part of it.");
    }
  }

  /**
   * Takes a guest's text.
   *
   * @throws ValueException if it is malformed
   */
  public static Value parse(String text) {
    if (text.equals(NULL.text)) {
      return NULL;
    }
    ValueReader.check(text);
    return new Value(text);
  }

  /** The text that a guest parses. */
  public String text() {
    return text;
  }

  /** The heap that it takes, with the objects that it is likely to become. */
  public long heapBytes() {
    return 4L * text.length();
  }

  /** The text that users see, in which numbers have no tags. */
  public String json() {
    return ValueWriter.toJson(ValueReader.readForJson(text));
  }

  /** A new copy, as {@link dev.cloche.Result#value()} describes. */
  public @Nullable Object toJava() {
    return this == NULL ? null : ValueReader.read(text);
  }
}
