package dev.cloche.internal.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import dev.cloche.spi.support.ValueException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes Java objects as JSON with tags: the user's form, or a guest's, as {@code Value} has it.
 */
public final class ValueWriter {
  private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;
  private static final int MAX_PATH_LENGTH = 200;

  /** A number that was checked but never parsed. */
  record Digits(String text) {}

  private final JsonGenerator out;
  private final boolean forGuest;
  private final Function<Object, @Nullable Object> toPlain;
  private final Set<Object> ancestors = Collections.newSetFromMap(new IdentityHashMap<>());

  private ValueWriter(
      JsonGenerator out, boolean forGuest, Function<Object, @Nullable Object> toPlain) {
    this.toPlain = toPlain;
    this.out = out;
    this.forGuest = forGuest;
  }

  /** Returns the JSON that users see. */
  public static String toJson(@Nullable Object value) {
    return write(value, false, Mapping.DEFAULT::toPlain, length -> {});
  }

  /**
   * Returns the text that a guest parses, or refuses as soon as that passes {@code maxBytes}.
   *
   * @param beforeGrowth is told each length that the text is about to reach, and may throw
   */
  public static String toWire(
      Object value,
      long maxBytes,
      Function<Object, @Nullable Object> toPlain,
      LongConsumer beforeGrowth) {
    return write(
        value,
        true,
        toPlain,
        length -> {
          if (length > maxBytes) {
            throw new ValueTooLargeException(maxBytes);
          }
          beforeGrowth.accept(length);
        });
  }

  private static String write(
      @Nullable Object value,
      boolean forGuest,
      Function<Object, @Nullable Object> toPlain,
      LongConsumer beforeGrowth) {
    var bytes =
        new ByteArrayOutputStream() {
          @Override
          public synchronized void write(byte[] chunk, int offset, int length) {
            beforeGrowth.accept((long) count + length);
            super.write(chunk, offset, length);
          }
        };
    try (JsonGenerator out = Json.FACTORY.createGenerator(bytes)) {
      out.configure(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8.mappedFeature(), !forGuest);
      new ValueWriter(out, forGuest, toPlain).write(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes.toString(UTF_8);
  }

  /** Returns a place such as {@code $.rows[2].name}. */
  static String pathOf(JsonStreamContext context) {
    var path = new StringBuilder();
    for (JsonStreamContext level = context; !level.inRoot(); level = level.getParent()) {
      if (level.inArray() && level.hasCurrentIndex()) {
        path.insert(0, "[" + level.getCurrentIndex() + "]");
      } else if (level.hasCurrentName()) {
        path.insert(0, "." + level.getCurrentName());
      }
    }
    return "$"
        + (path.length() > MAX_PATH_LENGTH ? path.substring(0, MAX_PATH_LENGTH) + "..." : path);
  }

  private void write(@Nullable Object value) throws IOException {
    if (value == null) {
      out.writeNull();
    } else if (value instanceof String text) {
      out.writeString(text);
    } else if (value instanceof Boolean truth) {
      out.writeBoolean(truth);
    } else if (value instanceof byte[] bytes) {
      out.writeStartObject();
      out.writeBinaryField("$bytes", bytes);
      out.writeEndObject();
    } else if ((value instanceof Map || value instanceof Collection)
        && value.getClass().getClassLoader() != null) {
      // It is not the JDK's, so the mapper may have its own way with it, such as a mask.
      write(toPlain(value));
    } else if (value instanceof Map<?, ?> map
        && map.keySet().stream().allMatch(String.class::isInstance)) {
      writeMap(map, Json.looksTagged(map));
    } else if (value instanceof Digits digits) {
      out.writeNumber(digits.text());
    } else if (value instanceof Collection<?> elements) {
      writeElements(elements);
    } else if (!(value instanceof Number number && writeNumber(number))) {
      write(toPlain(value));
    }
  }

  private boolean writeNumber(Number number) throws IOException {
    if (number instanceof Integer || number instanceof Short || number instanceof Byte) {
      out.writeNumber(number.intValue());
    } else if (number instanceof Long || number instanceof BigInteger) {
      writeDigits(Math.abs(number.doubleValue()) > MAX_SAFE_INTEGER, "$integer", number);
    } else if (number instanceof BigDecimal) {
      writeDigits(true, "$decimal", number);
    } else if (!(number instanceof Double || number instanceof Float)) {
      return false;
    } else if (!Double.isFinite(number.doubleValue())) {
      writeTag("$number", number.toString());
    } else if (number instanceof Float) {
      out.writeNumber(number.floatValue());
    } else {
      out.writeNumber(number.doubleValue());
    }
    return true;
  }

  /** A guest's JSON parser would round these digits, so it gets them as a tag. */
  private void writeDigits(boolean needsTag, String tag, Number number) throws IOException {
    if (needsTag && forGuest) {
      writeTag(tag, number.toString());
    } else {
      out.writeNumber(number.toString());
    }
  }

  private void writeTag(String tag, String text) throws IOException {
    out.writeStartObject();
    out.writeStringField(tag, text);
    out.writeEndObject();
  }

  private void writeMap(Map<?, ?> map, boolean wrapped) throws IOException {
    out.writeStartObject();
    enter(map);
    if (wrapped) {
      out.writeObjectFieldStart("$object");
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      out.writeFieldName((String) entry.getKey());
      write(entry.getValue());
    }
    if (wrapped) {
      out.writeEndObject();
    }
    out.writeEndObject();
    leave(map);
  }

  private void writeElements(Collection<?> elements) throws IOException {
    out.writeStartArray();
    enter(elements);
    for (Object element : elements) {
      write(element);
    }
    out.writeEndArray();
    leave(elements);
  }

  private void enter(Object container) {
    if (!ancestors.add(container)) {
      throw new ValueException("has a cycle at " + pathOf(out.getOutputContext()));
    }
    // What users see was checked on its way in, and a result's envelope adds a level to it.
    if (forGuest && ancestors.size() > ValueReader.MAX_DEPTH) {
      throw new ValueException(
          "is nested more than "
              + ValueReader.MAX_DEPTH
              + " deep at "
              + pathOf(out.getOutputContext()));
    }
  }

  private void leave(Object container) {
    ancestors.remove(container);
  }

  private @Nullable Object toPlain(Object value) throws IOException {
    try {
      return toPlain.apply(value);
    } catch (IllegalArgumentException e) {
      // Takes the value's place, so that the path ends at it.
      out.writeNull();
      throw new ValueException(
          "has a "
              + value.getClass().getName()
              + " at "
              + pathOf(out.getOutputContext())
              + " that cannot be copied: "
              + e.getMessage());
    }
  }
}
