package dev.cloche.internal.value;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import org.jspecify.annotations.Nullable;

/**
 * Maps between plain values and an application's own types. Calls that need neither never load it.
 */
public final class ObjectMapping {
  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModules(new Jdk8Module(), new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .disable(SerializationFeature.WRITE_DURATIONS_AS_TIMESTAMPS)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          // Neither 2.5 nor null may quietly become an int.
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
          .build();

  private ObjectMapping() {}

  /**
   * Makes a {@code type} from a plain value.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public static @Nullable Object convert(@Nullable Object plain, Type type) {
    try {
      var tokens = new TokenBuffer(MAPPER, false);
      MAPPER.writeValue(tokens, plain);
      return MAPPER.readValue(tokens.asParser(), MAPPER.constructType(type));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(describe(e), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Turns any object that Jackson can serialise into maps, lists and scalars. */
  static @Nullable Object toPlain(Object value) {
    try {
      return MAPPER.convertValue(value, Object.class);
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("it has a cycle", e);
    }
  }

  private static String describe(JsonProcessingException e) {
    var path = new StringBuilder("$");
    if (e instanceof JsonMappingException mapping) {
      for (var step : mapping.getPath()) {
        path.append(
            step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
      }
    }
    return "at " + path + ": " + e.getOriginalMessage();
  }
}
