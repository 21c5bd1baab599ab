package dev.cloche.internal.value;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import java.lang.invoke.MethodType;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Holds a plain value to a Java type, where a mapper would supply a default or convert. */
record Strictness(Mapping mapping) {
  private static final Set<Class<?>> FRACTIONS =
      Set.of(Float.class, Double.class, BigDecimal.class, Number.class);

  /** Throws {@link IllegalArgumentException}, which names the place. */
  void check(@Nullable Object plain, Type type) {
    check(plain, TypeFactory.defaultInstance().constructType(type), "$");
  }

  private void check(@Nullable Object plain, JavaType type, String path) {
    if (type.hasRawClass(Optional.class)) {
      if (plain != null) {
        check(plain, type.containedTypeOrUnknown(0), path);
      }
    } else if (plain == null) {
      require(type.isJavaLangObject(), path, "must not be null");
    } else if (type.isMapLikeType() && plain instanceof Map<?, ?> members) {
      members.forEach((name, member) -> check(member, type.getContentType(), path + "." + name));
    } else if (type.isContainerType() && plain instanceof List<?> elements) {
      for (int i = 0; i < elements.size(); i++) {
        check(elements.get(i), type.getContentType(), path + "[" + i + "]");
      }
    } else {
      checkKind(plain, MethodType.methodType(type.getRawClass()).wrap().returnType(), path);
      if (plain instanceof Map<?, ?> members) {
        checkFields(members, type, path);
      }
    }
  }

  private void checkFields(Map<?, ?> members, JavaType type, String path) {
    for (Mapping.Property property : mapping.propertiesOf(type.getRawClass())) {
      JavaType fieldType = property.typeIn(type);
      Object member = members.get(property.name());
      if (property.isSettable() && (member != null || !property.isNullable())) {
        String place = path + "." + property.name();
        require(
            members.containsKey(property.name()) || fieldType.hasRawClass(Optional.class),
            place,
            "is missing");
        check(member, fieldType, place);
      }
    }
  }

  private static void checkKind(Object plain, Class<?> wanted, String path) {
    if (wanted == String.class || wanted == Character.class || wanted.isEnum()) {
      require(
          plain instanceof String || (wanted.isEnum() && !(plain instanceof Number)),
          path,
          "must be a string");
    } else if (wanted == Boolean.class) {
      require(plain instanceof Boolean, path, "must be true or false");
    } else if (FRACTIONS.contains(wanted)) {
      require(plain instanceof Number, path, "must be a number");
    } else if (Number.class.isAssignableFrom(wanted)) {
      require(
          plain instanceof Number number && number.doubleValue() % 1 == 0,
          path,
          "must be a whole number");
    }
  }

  private static void require(boolean holds, String path, String fault) {
    if (!holds) {
      throw new IllegalArgumentException("at " + path + ": it " + fault);
    }
  }
}
