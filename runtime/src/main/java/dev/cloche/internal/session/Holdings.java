package dev.cloche.internal.session;

import dev.cloche.SandboxFullException;
import dev.cloche.internal.schedule.Scheduler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A sandbox's open {@link Holding}s, by id. */
public final class Holdings {
  private record Group(String tenant, String kind) {}

  final Scheduler scheduler;
  private final Map<String, Holding> byId = new HashMap<>();
  private final Map<Group, Integer> counts = new HashMap<>();
  private boolean closed;

  /** Takes what rings their alarms. */
  public Holdings(Scheduler scheduler) {
    this.scheduler = scheduler;
  }

  /** Adds one, unless its tenant has {@code cap} of that kind. One that is refused is closed. */
  public <T extends Holding> T add(T holding, int cap) {
    try {
      register(holding, cap);
    } catch (RuntimeException e) {
      holding.close();
      throw e;
    }
    holding.checkExpiry();
    return holding;
  }

  /** Finds one. Another owner's is as absent as one that never existed. */
  public synchronized <T extends Holding> Optional<T> find(Class<T> type, Owner owner, String id) {
    return Optional.ofNullable(byId.get(id))
        .filter(holding -> type.isInstance(holding) && holding.owner().equals(owner))
        .map(type::cast);
  }

  /** Closes them all, and refuses any more. */
  public void close() {
    List<Holding> open;
    synchronized (this) {
      closed = true;
      open = List.copyOf(byId.values());
    }
    open.forEach(Holding::close);
  }

  synchronized void remove(Holding holding) {
    if (byId.remove(holding.id()) != null) {
      counts.computeIfPresent(groupOf(holding), (group, count) -> count == 1 ? null : count - 1);
    }
  }

  private synchronized void register(Holding holding, int cap) {
    if (closed) {
      throw new IllegalStateException("the sandbox is closed");
    }
    if (counts.getOrDefault(groupOf(holding), 0) >= cap) {
      throw new SandboxFullException("the tenant already has " + cap + " " + holding.kind() + "s");
    }
    counts.merge(groupOf(holding), 1, Integer::sum);
    byId.put(holding.id(), holding);
  }

  private static Group groupOf(Holding holding) {
    return new Group(holding.owner().tenant(), holding.kind());
  }
}
