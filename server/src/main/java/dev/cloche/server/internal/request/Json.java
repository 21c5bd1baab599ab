package dev.cloche.server.internal.request;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.cloche.spi.call.Value;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON, in Cloche's form for values or as it is. */
public final class Json {
  static final ObjectMapper MAPPER =
      JsonMapper.builder(
              JsonFactory.builder()
                  .streamReadConstraints(
                      StreamReadConstraints.builder()
                          .maxStringLength(Integer.MAX_VALUE)
                          .maxNumberLength(JsonScan.MAX_DIGITS)
                          .build())
                  .build())
          .addModule(new SimpleModule().addDeserializer(Number.class, new ExactNumbers()))
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .build();

  private Json() {}

  /** Returns a value's JSON, with tags for bytes and the like. */
  public static String of(@Nullable Object value) {
    return Value.of(value, Long.MAX_VALUE).json();
  }

  /** Returns an object with these names and values, in order. */
  public static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      members.put(String.valueOf(namesAndValues[i]), namesAndValues[i + 1]);
    }
    return members;
  }

  /** Returns JSON in which no key is special. */
  public static String plain(@Nullable Object value) {
    try {
      return MAPPER.writeValueAsString(value);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns the members that an object is written with. */
  public static Map<String, @Nullable Object> membersOf(Object value) {
    return MAPPER.convertValue(
        value, new TypeReference<LinkedHashMap<String, @Nullable Object>>() {});
  }

  /** Undoes {@link #plain}. */
  public static @Nullable Object readPlain(String json) {
    try {
      return MAPPER.readValue(json, Object.class);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads numbers as values are read, so that fractions keep their digits. */
  private static final class ExactNumbers extends JsonDeserializer<Number> {
    @Override
    public Number deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return (Number) requireNonNull(Value.parse(parser.getText()).toJava());
    }
  }
}
