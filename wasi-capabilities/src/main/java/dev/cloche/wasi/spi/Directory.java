package dev.cloche.wasi.spi;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.support.StateReader;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A directory, whose entries may come from a read-only layer below it as they are asked for. */
public final class Directory extends Node {
  /** A name in a directory. It keeps its position, so a listing survives changes made during it. */
  public record Entry(long position, String name, Node node) {}

  /** Entries that the guest did not make. */
  interface Layer {
    /**
     * Stands for a granted folder in a system that has been stored, until a job grants it again.
     */
    Layer AWAITING_GRANT =
        new Layer() {
          @Override
          public @Nullable Node load(String name) {
            return null;
          }

          @Override
          public Iterable<String> names() {
            return List.of();
          }
        };

    /** Returns a new node for a name, or null if there is none. */
    @Nullable Node load(String name);

    Iterable<String> names();
  }

  private static final long DOT = 0;
  private static final long DOT_DOT = 1;

  Directory parent = this;
  String name = "";

  @Nullable Layer layer;

  private final Map<String, Entry> byName = new HashMap<>();
  private final NavigableMap<Long, Entry> byPosition = new TreeMap<>();

  /** The names that the layer has supplied, whatever has become of them since. */
  private final Set<String> suppliedNames = new HashSet<>();

  /** What it has supplied during this call. */
  private final Map<String, Node> loaded = new HashMap<>();

  private final Set<Long> layerPositions = new HashSet<>();
  private boolean isFullyLoaded;
  private long nextPosition = DOT_DOT + 1;

  Directory(@Nullable Layer layer) {
    this.layer = layer;
    permissions = 0755;
  }

  @Override
  Stat.Kind kind() {
    return Stat.Kind.DIRECTORY;
  }

  @Override
  Node duplicate(Quota quota) {
    var copy = new Directory(layer);
    copy.name = name;
    copy.isFullyLoaded = isFullyLoaded;
    copy.nextPosition = nextPosition;
    copy.suppliedNames.addAll(suppliedNames);
    copy.layerPositions.addAll(layerPositions);
    quota.inheritEntries(byName.size() - layerPositions.size(), suppliedNames.size());
    return copy;
  }

  /** Gives a {@link #duplicate} the copies of its original's parent and entries. */
  void fillFrom(Directory original, UnaryOperator<Node> copyOf) {
    parent = (Directory) copyOf.apply(original.parent);
    for (Entry entry : original.knownEntries()) {
      place(new Entry(entry.position(), entry.name(), copyOf.apply(entry.node())));
    }
  }

  /** Takes another layer, and returns the entries of the old one, which must be removed. */
  List<Entry> replaceLayer(Layer next) {
    layer = next;
    isFullyLoaded = false;
    suppliedNames.clear();
    return layerPositions.stream().map(byPosition::get).toList();
  }

  /**
   * Lays a granted folder under a directory that awaits it, and so on down. What the guest changed
   * stays.
   */
  void regrant(Layer grant) {
    layer = grant;
    isFullyLoaded = false;
    for (Entry entry : knownEntries()) {
      if (entry.node() instanceof Directory child
          && child.layer == Layer.AWAITING_GRANT
          && isFromLayer(entry)
          && grant.load(entry.name()) instanceof Directory supplied) {
        child.regrant(requireNonNull(supplied.layer));
      }
    }
  }

  boolean isFromLayer(Entry entry) {
    return layerPositions.contains(entry.position());
  }

  /** The names that the layer has supplied, and that the guest has since removed or replaced. */
  List<String> hiddenNames() {
    return suppliedNames.stream()
        .filter(supplied -> !byName.containsKey(supplied) || !isFromLayer(byName.get(supplied)))
        .sorted()
        .toList();
  }

  /** As {@link #end}, without asking the layer. */
  long knownEnd() {
    return nextPosition;
  }

  /** Takes on what {@link #knownEnd} and {@link #hiddenNames} gave. */
  void restore(long end, List<String> hidden) {
    StateReader.require(end > DOT_DOT && end < Long.MAX_VALUE / 2, "a folder has no end");
    nextPosition = end;
    suppliedNames.addAll(hidden);
  }

  /** Takes on a stored entry. */
  void restore(Entry entry, boolean isFromLayer) {
    long position = entry.position();
    StateReader.require(
        position > DOT_DOT
            && position < nextPosition
            && !byPosition.containsKey(position)
            && !byName.containsKey(entry.name()),
        "two files are in one place");
    link(entry);
    if (isFromLayer) {
      suppliedNames.add(entry.name());
      layerPositions.add(position);
    }
  }

  @Nullable Node find(String entryName, Quota quota) {
    Entry entry = byName.get(entryName);
    if (entry != null) {
      return entry.node();
    }
    Node node =
        layer == null || isFullyLoaded || suppliedNames.contains(entryName)
            ? null
            : layer.load(entryName);
    if (node != null) {
      quota.adopt(node);
      suppliedNames.add(entryName);
      loaded.put(entryName, node);
      layerPositions.add(nextPosition);
      put(entryName, node);
    }
    return node;
  }

  /** The first entry at or after a position, counting {@code .} and {@code ..}, or null. */
  @Nullable Entry entryFrom(long position, Quota quota) {
    if (position == DOT || position == DOT_DOT) {
      return position == DOT ? new Entry(DOT, ".", this) : new Entry(DOT_DOT, "..", parent);
    }
    loadFully(quota);
    var next = position < 0 ? null : byPosition.ceilingEntry(position);
    return next == null ? null : next.getValue();
  }

  /** The position after all its present entries. */
  long end(Quota quota) {
    loadFully(quota);
    return nextPosition;
  }

  private void loadFully(Quota quota) {
    if (layer != null && !isFullyLoaded) {
      for (String entryName : layer.names()) {
        find(entryName, quota);
      }
      isFullyLoaded = true;
    }
  }

  boolean isEmpty(Quota quota) {
    return entryFrom(DOT_DOT + 1, quota) == null;
  }

  /** The entries that exist now without asking the layer. */
  Collection<Entry> knownEntries() {
    return byPosition.values();
  }

  /** What the layer has supplied during this call, by name. */
  Map<String, Node> loadedNodes() {
    return loaded;
  }

  void put(String entryName, Node node) {
    link(new Entry(nextPosition++, entryName, node));
  }

  private void link(Entry entry) {
    place(entry);
    entry.node().links++;
    if (entry.node() instanceof Directory child) {
      child.parent = this;
      child.name = entry.name();
    }
  }

  OptionalLong positionOf(String entryName) {
    Entry entry = byName.get(entryName);
    return entry == null ? OptionalLong.empty() : OptionalLong.of(entry.position());
  }

  /** Gives an entry that is not the layer's a position that has become free. */
  void moveTo(long position, String entryName) {
    Entry entry = requireNonNull(byName.get(entryName));
    byPosition.remove(entry.position());
    place(new Entry(position, entryName, entry.node()));
  }

  private void place(Entry entry) {
    byName.put(entry.name(), entry);
    byPosition.put(entry.position(), entry);
  }

  /** Returns whether the entry was the layer's. */
  boolean remove(String entryName) {
    Entry entry = requireNonNull(byName.remove(entryName));
    byPosition.remove(entry.position());
    entry.node().links--;
    return layerPositions.remove(entry.position());
  }

  /** Whether this is {@code ancestor}, or lies somewhere under it. */
  boolean isWithin(Directory ancestor) {
    Directory directory = this;
    while (directory != ancestor && directory.parent != directory) {
      directory = directory.parent;
    }
    return directory == ancestor;
  }

  boolean isDeleted() {
    return links == 0;
  }

  /** Its absolute path, or {@code ENOENT} once it is deleted. */
  public String path() {
    if (isDeleted()) {
      throw Errno.NOENT.failure();
    }
    Deque<String> names = new ArrayDeque<>();
    for (Directory directory = this; directory.parent != directory; directory = directory.parent) {
      names.push(directory.name);
    }
    return "/" + String.join("/", names);
  }
}
