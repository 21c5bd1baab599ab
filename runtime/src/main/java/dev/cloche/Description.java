package dev.cloche;

import java.lang.annotation.Documented;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Describes an interface, method, parameter or record component in the {@link Declarations}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
public @interface Description {
  /** The text that a model reads. */
  String value();
}
