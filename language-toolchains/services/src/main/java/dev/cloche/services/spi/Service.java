package dev.cloche.services.spi;

import dev.cloche.spi.language.Host;
import org.jspecify.annotations.Nullable;

/** A function of plain values that a guest may call, and waits for. */
@FunctionalInterface
public interface Service {
  /**
   * Returns a plain value.
   *
   * @throws IllegalArgumentException with a message for the program, if it refuses the arguments
   */
  @Nullable Object answer(Arguments arguments, Host host);
}
