package dev.cloche.spi.container;

import dev.cloche.ContainerEngine;
import java.util.List;

/** What starts containers. A sandbox closes the one that it was given. */
public interface Backend extends ContainerEngine, AutoCloseable {
  /** The names of the images that a job may pick. The first is the default. */
  List<String> images();

  /**
   * Starts a container.
   *
   * @throws dev.cloche.ContainerException if it cannot, having left nothing behind
   */
  Container start(Container.Settings settings);

  @Override
  void close();
}
