package dev.cloche.checks;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A suite that takes minutes. CI runs it, and a plain {@code mvn verify} does not. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
    named = "cloche.slow",
    matches = "true",
    disabledReason = "it takes minutes, and -Dcloche.slow runs it")
@interface Slow {}
