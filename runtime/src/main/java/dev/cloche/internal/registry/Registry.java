package dev.cloche.internal.registry;

import dev.cloche.SandboxFullException;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.schedule.Alarms;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A sandbox's open sessions, prepared programs and containers, by id. */
public final class Registry {
  private record Group(String tenant, String kind) {}

  final Alarms alarms;
  private final Map<String, OwnedResource> byId = new HashMap<>();
  private final Map<Group, Integer> counts = new HashMap<>();
  private boolean closed;

  /** Takes what rings their alarms. */
  public Registry(Alarms alarms) {
    this.alarms = alarms;
  }

  /** Adds one, unless its tenant has {@code cap} of that kind. One that is refused is closed. */
  public <T extends OwnedResource> T add(T resource, int cap) {
    try {
      register(resource, cap);
    } catch (RuntimeException e) {
      resource.close();
      throw e;
    }
    resource.checkExpiry();
    return resource;
  }

  /** Finds one. Another owner's is as absent as one that never existed. */
  public synchronized <T extends OwnedResource> Optional<T> find(
      Class<T> type, Owner owner, String id) {
    return Optional.ofNullable(byId.get(id))
        .filter(resource -> type.isInstance(resource) && resource.owner().equals(owner))
        .map(type::cast);
  }

  /** Closes them all, and refuses any more. */
  public void close() {
    List<OwnedResource> open;
    synchronized (this) {
      closed = true;
      open = List.copyOf(byId.values());
    }
    open.forEach(OwnedResource::close);
  }

  synchronized void remove(OwnedResource resource) {
    if (byId.remove(resource.id()) != null) {
      counts.computeIfPresent(groupOf(resource), (group, count) -> count == 1 ? null : count - 1);
    }
  }

  private synchronized void register(OwnedResource resource, int cap) {
    if (closed) {
      throw new IllegalStateException("the sandbox is closed");
    }
    if (counts.getOrDefault(groupOf(resource), 0) >= cap) {
      throw new SandboxFullException("the tenant already has " + cap + " " + resource.kind() + "s");
    }
    counts.merge(groupOf(resource), 1, Integer::sum);
    byId.put(resource.id(), resource);
  }

  private static Group groupOf(OwnedResource resource) {
    return new Group(resource.owner().tenant(), resource.kind());
  }
}
