package dev.cloche.internal.value;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import com.fasterxml.jackson.datatype.jdk8.Jdk8Module;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.cloche.RefusalException;
import dev.cloche.spi.support.ValueException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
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

  /** A guest's misspelt property must not quietly become null. */
  private static final ObjectMapper STRICT_MAPPER =
      MAPPER.copy().enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

  private ObjectMapping() {}

  /**
   * Makes a handler's argument from a plain value.
   *
   * @throws ValueException if it does not fit, with a message that shows nothing of the host
   */
  public static @Nullable Object convertArgument(@Nullable Object plain, Type type) {
    if (plain != null
        && (plain.getClass() == type
            || type == Object.class
            || (type == int.class && plain instanceof Integer))) {
      return plain;
    }
    try {
      return read(STRICT_MAPPER, plain, type);
    } catch (UnrecognizedPropertyException e) {
      throw new ValueException(
          pathOf(e)
              + " is not one of "
              + e.getKnownPropertyIds().stream().map(String::valueOf).sorted().toList());
    } catch (MismatchedInputException e) {
      Class<?> wanted = e.getTargetType();
      throw new ValueException(
          pathOf(e) + " must be " + (wanted == null ? "of another type" : describe(wanted)));
    } catch (IOException e) {
      throw new ValueException(
          e.getCause() instanceof RefusalException refusal
              ? String.valueOf(refusal.getMessage())
              : pathOf(e) + " is out of range or not allowed");
    }
  }

  /** Resolves a generic type. */
  public static JavaType typeOf(Type type) {
    return MAPPER.constructType(type);
  }

  /** The class of a type. */
  public static Class<?> rawClassOf(Type type) {
    return type instanceof Class<?> plain ? plain : typeOf(type).getRawClass();
  }

  /** The properties that a record or a bean is written with. */
  public static List<BeanPropertyDefinition> propertiesOf(JavaType type) {
    return MAPPER.getSerializationConfig().introspect(type).findProperties();
  }

  /**
   * Makes a {@code type} from a plain value.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public static @Nullable Object convert(@Nullable Object plain, Type type) {
    try {
      return read(MAPPER, plain, type);
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException("at " + pathOf(e) + ": " + e.getOriginalMessage(), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Turns any object that Jackson can serialise into maps, lists and scalars. */
  public static @Nullable Object toPlain(Object value) {
    try {
      return MAPPER.convertValue(value, Object.class);
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("it has a cycle", e);
    }
  }

  private static @Nullable Object read(ObjectMapper mapper, @Nullable Object plain, Type type)
      throws IOException {
    var tokens = new TokenBuffer(mapper, false);
    mapper.writeValue(tokens, plain);
    return mapper.readValue(tokens.asParser(), mapper.constructType(type));
  }

  private static String describe(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + Stream.of(type.getEnumConstants()).map(ObjectMapping::toPlain).toList();
    }
    return "of type "
        + (Collection.class.isAssignableFrom(type)
            ? "list"
            : Map.class.isAssignableFrom(type) ? "object" : type.getSimpleName());
  }

  private static String pathOf(IOException e) {
    var path = new StringBuilder("$");
    if (e instanceof JsonMappingException mapping) {
      for (var step : mapping.getPath()) {
        path.append(
            step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName());
      }
    }
    return path.toString();
  }
}
