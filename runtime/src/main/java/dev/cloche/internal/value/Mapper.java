package dev.cloche.internal.value;

import java.lang.reflect.Type;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One major version of Jackson. */
interface Mapper {
  /** Throws {@link IllegalArgumentException} if the object cannot be written. */
  @Nullable Object toPlain(Object value);

  /**
   * With {@code isArgument}, what a guest has misspelt or miscounted is never let through. A type
   * that cannot be read at all is the application's fault, and an {@link IllegalArgumentException}.
   */
  @Nullable Object read(@Nullable Object plain, Type type, boolean isArgument) throws Misfit;

  List<Mapping.Property> propertiesOf(Class<?> type);

  /** A value does not fit a type. */
  final class Misfit extends Exception {
    private static final long serialVersionUID = 1;

    /** Such as {@code $.rows[2].name}. */
    final String path;

    /** The type that was expected there, if the value has another. */
    final @Nullable Class<?> wanted;

    /** The properties that the type has, if the value has another. */
    final transient @Nullable Collection<?> knownProperties;

    Misfit(
        String message,
        Exception cause,
        Stream<String> steps,
        @Nullable Class<?> wanted,
        @Nullable Collection<?> knownProperties) {
      super(message, cause);
      path = steps.collect(Collectors.joining("", "$", ""));
      this.wanted = wanted;
      this.knownProperties = knownProperties;
    }

    static String step(@Nullable String name, int index) {
      return name == null ? "[" + index + "]" : "." + name;
    }
  }
}
