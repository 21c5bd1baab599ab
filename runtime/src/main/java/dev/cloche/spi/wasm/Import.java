package dev.cloche.spi.wasm;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Offers a public method to guests as a function import. Generated code calls it directly, so its
 * parameters and result are {@code int}, {@code long}, {@code float} or {@code double}.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Import {
  /** The import's name. */
  String value();

  /** The import's module. */
  String module() default "env";
}
