package dev.cloche.internal.container;

import dev.cloche.ContainerException;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
import java.util.List;

/** The backend of a sandbox that was given none. */
public final class NoBackend implements Backend {
  @Override
  public List<String> images() {
    return List.of("default");
  }

  @Override
  public Container start(Container.Settings settings) {
    throw new ContainerException(
        ContainerException.Reason.UNAVAILABLE, "This sandbox has no container engine configured.");
  }

  @Override
  public void close() {}
}
