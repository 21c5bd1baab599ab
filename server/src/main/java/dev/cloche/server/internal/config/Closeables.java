package dev.cloche.server.internal.config;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;

/**
 * Files, connections and processes that a configuration has opened. They close in reverse order.
 */
final class Closeables implements AutoCloseable {
  private final Deque<AutoCloseable> resources = new ConcurrentLinkedDeque<>();

  <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void close() {
    for (AutoCloseable resource = resources.poll(); resource != null; resource = resources.poll()) {
      try {
        resource.close();
      } catch (Exception e) {
        System.getLogger("dev.cloche")
            .log(System.Logger.Level.WARNING, "A configured resource did not close", e);
      }
    }
  }
}
