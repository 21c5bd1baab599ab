package dev.cloche.containers.spi;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Boxes that outlive their JVM, each with notes that any JVM can read and change. */
public interface Shelf {
  /** A box's id and its notes. */
  record Entry(String id, Map<String, String> notes) {}

  /** Starts a box, and lists it once it can be trusted. */
  Box start(Entry entry, Box.Spec spec);

  /** Connects to a listed box. */
  Box attach(String id, Confinement caps);

  /** Those that are running. This is quick, and may be a moment out of date. */
  List<Entry> all();

  /** One that is running, as it is now. */
  Optional<Entry> find(String id);

  /** Changes some of a box's notes. A null removes one. */
  void note(String id, Map<String, ? extends @Nullable String> changes);

  /** Adds a note unless the box has it, and returns what it then says. */
  String noteUnlessThere(String id, String key, String value);

  /** Removes a box. Of all who try, one is told true. */
  boolean remove(String id);
}
