package dev.cloche.spi.container;

import dev.cloche.ContainerEngine;
import java.util.List;
import java.util.Optional;

/** What starts containers. A sandbox closes the one that it was given. */
public interface Backend extends ContainerEngine, AutoCloseable {
  /** The names of the images that a job may pick. The first is the default. */
  List<String> images();

  /** Is told that its sandbox is being built. It must not wait for an engine. */
  default void open() {}

  /**
   * Starts a container.
   *
   * @throws dev.cloche.ContainerException if it cannot, having left nothing behind
   */
  Container start(Container.Settings settings);

  /** Where workspaces are listed, if they outlive this JVM and others may serve them. */
  default Optional<Directory> directory() {
    return Optional.empty();
  }

  @Override
  void close();
}
