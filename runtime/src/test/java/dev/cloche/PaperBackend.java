package dev.cloche;

import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
import dev.cloche.spi.container.ContainerFiles;
import dev.cloche.spi.container.Processes;
import dev.cloche.spi.container.Task;
import java.io.OutputStream;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Containers that start nothing. A task's value is its image's name, and "hang" runs until stopped.
 */
final class PaperBackend implements Backend {
  final Set<Paper> alive = ConcurrentHashMap.newKeySet();

  @Override
  public List<String> images() {
    return List.of("first", "second");
  }

  @Override
  public Container start(Container.Settings settings) {
    var container = new Paper(settings.image());
    alive.add(container);
    return container;
  }

  @Override
  public void close() {}

  final class Paper implements Container {
    private final String image;
    private final Map<String, byte[]> files = new ConcurrentHashMap<>();

    Paper(String image) {
      this.image = image;
    }

    @Override
    public Task.Ending run(Task task) {
      task.watcher().started();
      while (task.program().code().equals("hang")) {
        task.watcher().checkpoint();
        LockSupport.parkNanos(1_000_000);
      }
      return new Task.Ending(Outcome.ok(Value.of(image, 100)), Map.of(), 0);
    }

    @Override
    public ContainerFiles files() {
      return (ContainerFiles)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {ContainerFiles.class},
              (proxy, method, arguments) -> {
                String path = (String) arguments[0];
                switch (method.getName()) {
                  case "write" -> files.put(path, (byte[]) arguments[1]);
                  case "delete" -> files.remove(path);
                  case "read" -> ((OutputStream) arguments[2]).write(contentsOf(path));
                  default -> {}
                }
                return List.of();
              });
    }

    private byte[] contentsOf(String path) {
      return Optional.ofNullable(files.get(path))
          .orElseThrow(() -> new ContainerException(ContainerException.Reason.NOT_FOUND, path));
    }

    @Override
    public Processes processes() {
      return (Processes)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {Processes.class},
              (proxy, method, arguments) -> false);
    }

    @Override
    public void revoke(int port) {}

    @Override
    public void leave() {}

    @Override
    public URI expose(int port) {
      return URI.create("http://localhost:" + port);
    }

    @Override
    public boolean isAlive() {
      return alive.contains(this);
    }

    @Override
    public void remove() {
      alive.remove(this);
    }
  }
}
