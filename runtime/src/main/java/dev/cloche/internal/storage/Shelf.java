package dev.cloche.internal.storage;

import dev.cloche.internal.registry.Lifetime;
import dev.cloche.spi.language.Language;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The builds in a store. A server puts its own there before a session needs it, and marks it as
 * used from time to time. One that no session needs, and that no server has marked for an hour, is
 * removed.
 */
public final class Shelf implements Archive {
  private static final long MARK_MILLIS = TimeUnit.MINUTES.toMillis(10);
  private static final long KEPT_MILLIS = TimeUnit.HOURS.toMillis(1);
  private static final int MAX_LISTED = 100_000;

  private final Store store;
  private final Builds builds;
  private final Map<String, Long> markedAt = new ConcurrentHashMap<>();

  public Shelf(Store store, Builds builds) {
    this.store = store;
    this.builds = builds;
  }

  /** Sees that the store has a state's build, and returns the id of its image, or empty text. */
  public String provideFor(GuestState state) {
    if (state.build().isEmpty()) {
      return "";
    }
    Language.Interpreted language = state.build().get(0);
    String id = builds.imageIdOf(language);
    if (isDue(id)) {
      provide(language, id);
    }
    return id;
  }

  @Override
  public Optional<Source> find(String id) {
    return store.find(id).map(entry -> Source.of(store, entry));
  }

  /** Removes the builds that are of no more use. */
  public void collect() {
    long cutoff = System.currentTimeMillis() - KEPT_MILLIS;
    markedAt.values().removeIf(time -> time < cutoff);
    for (Entry image : all(Entry.Kind.IMAGE)) {
      if (!store.isNeeded(image.id())) {
        store.remove(image.id(), cutoff);
      }
    }
    Set<String> needed =
        all(Entry.Kind.IMAGE).stream()
            .flatMap(image -> Stream.of(image.metadata().split(" ")))
            .collect(Collectors.toSet());
    for (Entry part : all(Entry.Kind.PART)) {
      if (!needed.contains(part.id())) {
        store.remove(part.id(), cutoff);
      }
    }
  }

  private boolean isDue(String id) {
    return System.currentTimeMillis() - markedAt.getOrDefault(id, 0L) > MARK_MILLIS;
  }

  /** Sessions whose build is in the store do not wait for another to be written. */
  private void provide(Language.Interpreted language, String imageId) {
    synchronized (language.build()) {
      if (!isDue(imageId)) {
        return;
      }
      long now = System.currentTimeMillis();
      List<Builds.Item> items = builds.itemsOf(language);
      for (Builds.Item item : items) {
        if (!store.touch(item.id(), now)) {
          boolean isImage = item.id().equals(imageId);
          String parts =
              isImage ? items.stream().map(Builds.Item::id).collect(Collectors.joining(" ")) : "";
          add(item, isImage ? Entry.Kind.IMAGE : Entry.Kind.PART, parts, now);
        }
      }
      markedAt.put(imageId, now);
    }
  }

  /** Another server may add the same at the same time, which is as good. */
  private void add(Builds.Item item, Entry.Kind kind, String parts, long now) {
    Store.Change change = item.parcel().get().replacing(Map.of(), "");
    long never = Lifetime.UNLIMITED.toMillis();
    store.add(
        new Entry(
            item.id(),
            kind,
            "",
            "",
            "",
            parts,
            new Entry.Times(now, now, never, never),
            0,
            0,
            change.state()),
        change.added(),
        Store.Caps.NONE);
  }

  private List<Entry> all(Entry.Kind kind) {
    return store.list(kind, "", "", "", MAX_LISTED, 0);
  }
}
