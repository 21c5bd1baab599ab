package dev.cloche.spi.store;

import dev.cloche.SessionStore;
import dev.cloche.UnavailableException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Keeps {@linkplain Entry entries}, each with the chunks of a large state. It is thread-safe. Each
 * method is atomic, has taken lasting effect when it returns, and gives up on a store that is
 * silent. One that fails throws {@link UnavailableException}, and may have taken effect.
 */
public interface Store extends SessionStore {
  /** A tenant's quota of bytes is counted in these, so that most writes do not change the count. */
  int UNIT_BYTES = 64 << 10;

  /** A longer manifest is cut to one byte more as it is read, and so is a longer chunk. */
  int MAX_MANIFEST_BYTES = 32 << 20;

  /** See {@link #MAX_MANIFEST_BYTES}. */
  int MAX_CHUNK_BYTES = 128 << 10;

  /** How many entries of one kind a tenant may have, and how many units in all. */
  record Caps(long entries, long units) {
    /** For Cloche's own entries. */
    public static final Caps NONE = new Caps(Long.MAX_VALUE, Long.MAX_VALUE);
  }

  /** An entry's next state, with the chunks that it gains and loses. */
  record Change(Entry.State state, Map<String, byte[]> added, Set<String> removed) {}

  /** What became of a write. */
  enum Verdict {
    DONE,
    /**
     * The entry is not as the writer thought: it has another version, is gone, or exists already.
     */
    STALE,
    FULL
  }

  /** Adds an entry. */
  Verdict add(Entry entry, Map<String, byte[]> chunks, Caps caps);

  /** Reads an entry, even if it has expired. */
  Optional<Entry> find(String id);

  /** Reads some of an entry's chunks. One that is missing is left out. */
  Map<String, byte[]> chunks(String id, List<String> names);

  /** Sets until when an entry is leased, and raises its version, if that is the one given. */
  boolean lease(String id, long version, long until);

  /** The same, with a new state in place of the one given. It also sets when the entry was used. */
  Verdict write(Entry entry, long leasedUntil, long used, Change change, Caps caps);

  /** Sets when an entry was last used, unless that is later already. Returns whether it exists. */
  boolean touch(String id, long used);

  /** Sets an entry's times, but for when it was made. Returns whether it exists. */
  boolean extend(String id, Entry.Times times);

  /** Removes an entry, unless it has been used after a moment. */
  void remove(String id, long unusedSince);

  /** Lists an owner's entries that have not expired, in the order of their ids. */
  List<Entry> list(Entry.Kind kind, String tenant, String user, String after, int limit, long now);

  /** Whether any entry names this one as its image. */
  boolean isNeeded(String image);

  /** Removes some of the entries that have expired. Returns whether there may be more. */
  boolean sweep(long now);
}
