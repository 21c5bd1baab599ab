package dev.cloche.containers.spi;

import dev.cloche.containers.Platform;
import java.util.Optional;

/**
 * Makes {@link Box}es. Jobs, files, the proxy and previews are built above this, and are the same
 * on every engine. Its methods block, and throw {@link dev.cloche.ContainerException}.
 */
public interface Engine extends Platform, AutoCloseable {
  /** Is told the default image, before anything is started. It must not wait. */
  default void open(String firstImage) {}

  /** Starts a box that ends when this JVM does, or leaves nothing behind. */
  Box start(Box.Spec spec);

  /** Where boxes can outlive this JVM, if they can. */
  default Optional<Shelf> shelf() {
    return Optional.empty();
  }

  @Override
  void close();
}
