package dev.cloche;

import dev.cloche.internal.call.Ending;
import dev.cloche.internal.schedule.Task;
import dev.cloche.spi.call.Outcome;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.container.Backend;
import dev.cloche.spi.container.Container;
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
    public Ending run(Task task) {
      while (task.program().code().equals("hang")) {
        task.watcher().checkpoint();
        LockSupport.parkNanos(1_000_000);
      }
      return new Ending(Outcome.ok(Value.of(image, 100)), Map.of(), 0);
    }

    @Override
    public byte[] read(String path) {
      return Optional.ofNullable(files.get(path))
          .orElseThrow(() -> new ContainerException(ContainerException.Reason.NOT_FOUND, path));
    }

    @Override
    public long write(String path, byte[] contents) {
      files.put(path, contents);
      return contents.length;
    }

    @Override
    public List<Workspace.Entry> list(String path) {
      return List.of();
    }

    @Override
    public String delete(String path) {
      files.remove(path);
      return path;
    }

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
