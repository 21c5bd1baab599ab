package dev.cloche.internal.storage;

import java.util.Optional;

/** Where the images and parts of other builds can be found: in a store, or in saved bytes. */
@FunctionalInterface
public interface Archive {
  /** Finds one by its entry's id. */
  Optional<Source> find(String id);

  /** This one, and then another. */
  default Archive or(Archive other) {
    return id -> find(id).or(() -> other.find(id));
  }
}
