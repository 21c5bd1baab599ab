package dev.cloche.internal.value;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Executable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds annotations that a mapper would ignore. Each major version of Jackson reads only its own
 * {@code @JsonSerialize} and the like, and one that is ignored may be what masks a secret.
 */
final class JacksonAnnotations {
  static final String OF_JACKSON_2 = "com.fasterxml.jackson.databind.";
  static final String OF_JACKSON_3 = "tools.jackson.databind.";

  private JacksonAnnotations() {}

  /**
   * Throws if a type has one from the {@code foreign} package, with no twin from the mapper's own.
   */
  static void refuseIgnored(Class<?> type, String own, String foreign) {
    for (AnnotatedElement element : elementsOf(type).toList()) {
      List<String> names = annotationsOn(element).map(Class::getName).toList();
      for (String name : names) {
        if (name.startsWith(foreign) && !names.contains(name.replace(foreign, own))) {
          throw new IllegalArgumentException(
              ("%s has @%s, which a mapper of another major version would ignore."
                      + " Give Sandbox.Builder.mapper a mapper of that version")
                  .formatted(element, name));
        }
      }
    }
  }

  private static Stream<AnnotatedElement> elementsOf(@Nullable Class<?> type) {
    if (type == null || type.getClassLoader() == null) {
      return Stream.empty();
    }
    Stream<AnnotatedElement> executables =
        Stream.<Executable>concat(
                Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
            .flatMap(
                code ->
                    Stream.<AnnotatedElement>concat(
                        Stream.of(code), Stream.of(code.getParameters())));
    return Stream.<Stream<? extends AnnotatedElement>>of(
            Stream.of(type),
            Stream.of(type.getDeclaredFields()),
            executables,
            elementsOf(type.getSuperclass()),
            Stream.of(type.getInterfaces()).flatMap(JacksonAnnotations::elementsOf))
        .flatMap(elements -> elements);
  }

  private static Stream<Class<?>> annotationsOn(AnnotatedElement element) {
    Set<Class<?>> found = new LinkedHashSet<>();
    addAnnotations(element, found);
    return found.stream();
  }

  /** An application's own annotation may bundle Jackson's. */
  private static void addAnnotations(AnnotatedElement element, Set<Class<?>> found) {
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      if (found.add(annotation.annotationType())) {
        addAnnotations(annotation.annotationType(), found);
      }
    }
  }
}
