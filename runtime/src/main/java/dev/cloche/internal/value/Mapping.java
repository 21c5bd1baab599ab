package dev.cloche.internal.value;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.cloche.Description;
import dev.cloche.RefusalException;
import dev.cloche.spi.support.ValueException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Maps between plain values and an application's own types. Calls that need neither load no mapper.
 */
public final class Mapping {
  /** Jackson 2, with Cloche's settings. */
  public static final Mapping DEFAULT = new Mapping(null);

  /** What a record or a bean is written with. */
  public record Property(
      String name,
      Type type,
      Class<?> declaringClass,
      String description,
      boolean isSettable,
      boolean isNullable) {
    static Property of(
        String name, Member member, @Nullable Description description, boolean isSettable) {
      AnnotatedType annotated =
          member instanceof Method getter
              ? getter.getAnnotatedReturnType()
              : ((Field) member).getAnnotatedType();
      // By name, since every library has an annotation of its own for this.
      boolean isNullable =
          Stream.of(annotated, (AnnotatedElement) member)
              .flatMap(element -> Stream.of(element.getAnnotations()))
              .anyMatch(
                  annotation -> annotation.annotationType().getSimpleName().equals("Nullable"));
      Type type =
          member instanceof Method getter
              ? getter.getGenericReturnType()
              : ((Field) member).getGenericType();
      return new Property(
          name,
          type,
          member.getDeclaringClass(),
          description == null ? "" : description.value(),
          isSettable,
          isNullable);
    }

    /** Its type, with the arguments that a generic owner has been given. */
    public JavaType typeIn(JavaType owner) {
      return TypeFactory.defaultInstance()
          .resolveMemberType(type, owner.findSuperType(declaringClass).getBindings());
    }
  }

  private final @Nullable Mapper supplied;

  private Mapping(@Nullable Mapper supplied) {
    this.supplied = supplied;
  }

  /** Uses a copy of an application's {@code ObjectMapper}, of either major version. */
  public static Mapping with(Object objectMapper) {
    for (Class<?> type = objectMapper.getClass(); type != null; type = type.getSuperclass()) {
      // By name, since Jackson 3 need not be there.
      if (type.getName().equals("tools.jackson.databind.ObjectMapper")) {
        return new Mapping(Jackson3.copyOf(objectMapper));
      }
      if (type.getName().equals("com.fasterxml.jackson.databind.ObjectMapper")) {
        return new Mapping(Jackson2.copyOf(objectMapper));
      }
    }
    throw new IllegalArgumentException(
        "the mapper must be an ObjectMapper of Jackson 2 or 3, but is a "
            + objectMapper.getClass().getName());
  }

  /**
   * Makes a handler's argument from a plain value.
   *
   * @throws ValueException if it does not fit, with a message that shows nothing of the host
   */
  public @Nullable Object convertArgument(@Nullable Object plain, Type type) {
    if (plain != null
        && (plain.getClass() == type
            || type == Object.class
            || (type == int.class && plain instanceof Integer))) {
      return plain;
    }
    try {
      return mapper().read(plain, type, true);
    } catch (Mapper.Misfit misfit) {
      throw new ValueException(explain(misfit));
    }
  }

  /**
   * Makes a {@code type} from a plain value.
   *
   * @throws IllegalArgumentException if it does not fit
   */
  public @Nullable Object convert(@Nullable Object plain, Type type) {
    try {
      return mapper().read(plain, type, false);
    } catch (Mapper.Misfit misfit) {
      throw new IllegalArgumentException(
          "at " + misfit.path + ": " + misfit.getMessage(), misfit.getCause());
    }
  }

  /** As {@link #convert}, but nothing may be missing or of another kind. */
  public Object convertStrictly(@Nullable Object plain, Type type) {
    new Strictness(this).check(plain, type);
    Object converted = convert(plain, type);
    if (converted == null) {
      throw new IllegalArgumentException("at $: it must not be null");
    }
    return converted;
  }

  /**
   * Turns any object that Jackson can serialise into maps, lists and scalars.
   *
   * @throws IllegalArgumentException if it cannot
   */
  public @Nullable Object toPlain(Object value) {
    try {
      return mapper().toPlain(value);
    } catch (StackOverflowError e) {
      throw new IllegalArgumentException("it has a cycle", e);
    }
  }

  public List<Property> propertiesOf(Class<?> type) {
    return mapper().propertiesOf(type);
  }

  private Mapper mapper() {
    return supplied == null ? Jackson2.standard() : supplied;
  }

  private String explain(Mapper.Misfit misfit) {
    for (Throwable cause = misfit.getCause(); cause != null; cause = cause.getCause()) {

      if (cause instanceof RefusalException) {
        return String.valueOf(cause.getMessage());
      }
    }
    if (misfit.knownProperties != null) {
      return misfit.path
          + " is not one of "
          + misfit.knownProperties.stream().map(String::valueOf).sorted().toList();
    }
    return misfit.path
        + (misfit.wanted == null
            ? " is out of range or not allowed"
            : " must be " + describe(misfit.wanted));
  }

  private String describe(Class<?> type) {
    if (type.isEnum()) {
      return "one of " + Stream.of(type.getEnumConstants()).map(this::toPlain).toList();
    }
    if (TimeForms.covers(type)) {
      return TimeForms.describe(type);
    }
    return type == Object.class
        ? "of another type"
        : "of type "
            + (Collection.class.isAssignableFrom(type)
                ? "list"
                : Map.class.isAssignableFrom(type) ? "object" : type.getSimpleName());
  }
}
