package dev.cloche.internal.registry;

import dev.cloche.SandboxFullException;
import dev.cloche.Summary;
import dev.cloche.internal.job.Owner;
import dev.cloche.internal.schedule.Alarms;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** A sandbox's open sessions, prepared programs and containers, by id. */
public final class Registry {
  private record Group(String tenant, String kind) {}

  private record Holding(Owner owner, String kind) {}

  final Alarms alarms;
  private final Map<Holding, NavigableMap<String, OwnedResource>> holdings = new HashMap<>();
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
      Class<T> type, String kind, Owner owner, String id) {
    return Optional.ofNullable(heldBy(owner, kind).get(id))
        .filter(type::isInstance)
        .map(type::cast);
  }

  /** Describes some of an owner's. */
  public List<Summary> list(Class<? extends OwnedResource> type, String kind, Page page) {
    List<OwnedResource> found;
    synchronized (this) {
      found =
          heldBy(page.owner(), kind).tailMap(page.after(), false).values().stream()
              .filter(type::isInstance)
              .limit(page.limit())
              .toList();
    }
    return found.stream().map(OwnedResource::describe).toList();
  }

  /** Closes them all, and refuses any more. */
  public void close() {
    List<OwnedResource> open;
    synchronized (this) {
      closed = true;
      open = holdings.values().stream().flatMap(held -> held.values().stream()).toList();
    }
    open.forEach(OwnedResource::close);
  }

  synchronized void remove(OwnedResource resource) {
    var key = new Holding(resource.owner(), resource.kind());
    Map<String, OwnedResource> held = holdings.get(key);
    if (held != null && held.remove(resource.id()) != null) {
      holdings.remove(key, Map.of());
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
    holdings
        .computeIfAbsent(new Holding(resource.owner(), resource.kind()), unused -> new TreeMap<>())
        .put(resource.id(), resource);
  }

  private NavigableMap<String, OwnedResource> heldBy(Owner owner, String kind) {
    return holdings.getOrDefault(new Holding(owner, kind), Collections.emptyNavigableMap());
  }

  private static Group groupOf(OwnedResource resource) {
    return new Group(resource.owner().tenant(), resource.kind());
  }
}
