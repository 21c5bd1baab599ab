package dev.cloche.bindings.internal.sessions;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.UnavailableException;
import dev.cloche.bindings.http.internal.Caps;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.ibatis.migration.Change;
import org.jspecify.annotations.Nullable;

/**
 * Entries in a folder, which one process has locked. So the heap has the truth of all but their
 * manifests and chunks, and leases need not be written.
 */
public final class FolderSessions implements Store {
  private static final System.Logger LOG = System.getLogger("dev.cloche");
  private static final Pattern ID =
      Pattern.compile("durable-[0-9a-f-]{36}|[0-9a-f]{32}-[0-9a-f]{8}");
  private static final byte[] LEFT_OUT = {};

  private record Holder(String tenant, Entry.Kind kind) {}

  private record Held(long entries, long units) {}

  @FunctionalInterface
  private interface FileWork<T> {
    T on(@Nullable Entry head, EntryFiles files) throws IOException;
  }

  private final Path folder;
  private final FileChannel lock;
  private final ConcurrentNavigableMap<String, Entry> heads = new ConcurrentSkipListMap<>();
  private final Map<Holder, Held> held = new HashMap<>();
  private final Object[] stripes = Stream.generate(Object::new).limit(256).toArray();

  /** Locks the folder, and reads what it has. */
  public FolderSessions(Path folder) throws IOException {
    this.folder = folder;
    if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")
        && Files.notExists(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    }
    lock =
        FileChannel.open(
            Files.createDirectories(folder).resolve("lock"),
            StandardOpenOption.CREATE,
            StandardOpenOption.WRITE);
    try (DirectoryStream<Path> entries =
        Files.newDirectoryStream(
            folder, entry -> ID.matcher(String.valueOf(entry.getFileName())).matches())) {
      if (lock.tryLock() == null) {
        throw new OverlappingFileLockException();
      }
      for (Path entry : entries) {
        load(new EntryFiles(entry));
      }
    } catch (OverlappingFileLockException e) {
      lock.close();
      throw new IOException("another store has " + folder + " open", e);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e;
    }
  }

  @Override
  public Verdict add(Entry entry, Map<String, byte[]> chunks, Caps caps) {
    return with(
        entry.id(),
        (head, files) ->
            head != null
                ? Verdict.STALE
                : replace(null, entry, new Change(entry.state(), chunks, Set.of()), caps, files));
  }

  @Override
  public Optional<Entry> find(String id) {
    return !heads.containsKey(id)
        ? Optional.empty()
        : with(
            id,
            (head, files) ->
                head == null
                    ? Optional.empty()
                    : Optional.of(
                        changed(
                            head,
                            head.times(),
                            head.leasedUntil(),
                            head.version(),
                            withManifest(head.state(), files.readManifest()))));
  }

  @Override
  public Map<String, byte[]> chunks(String id, List<String> names) {
    return with(id, (head, files) -> files.readChunks(names));
  }

  @Override
  public boolean lease(String id, long version, long until) {
    return with(
        id,
        (head, files) ->
            head != null
                && head.version() == version
                && heads.put(id, changed(head, head.times(), until, version + 1, head.state()))
                    != null);
  }

  @Override
  public Verdict write(Entry entry, long leasedUntil, long used, Change change, Caps caps) {
    return with(
        entry.id(),
        (head, files) ->
            head == null || head.version() != entry.version()
                ? Verdict.STALE
                : replace(
                    head,
                    changed(
                        head, usedAt(head, used), leasedUntil, head.version() + 1, change.state()),
                    change,
                    caps,
                    files));
  }

  @Override
  public boolean touch(String id, long used) {
    return retime(id, head -> usedAt(head, Math.max(used, head.times().used())));
  }

  @Override
  public boolean extend(String id, Entry.Times times) {
    return retime(id, head -> times);
  }

  @Override
  public void remove(String id, long unusedSince) {
    removeIf(id, head -> head.times().used() <= unusedSince);
  }

  @Override
  public List<Entry> list(
      Entry.Kind kind, String tenant, String user, String after, int limit, long now) {
    return heads.tailMap(after, false).values().stream()
        .filter(
            head ->
                head.kind() == kind
                    && head.tenant().equals(tenant)
                    && head.user().equals(user)
                    && head.expires() > now)
        .limit(limit)
        .toList();
  }

  @Override
  public boolean isNeeded(String image) {
    return heads.values().stream().anyMatch(head -> head.state().image().equals(image));
  }

  @Override
  public boolean sweep(long now) {
    Predicate<Entry> isExpired = head -> head.expires() <= now;
    heads.values().stream().filter(isExpired).forEach(head -> removeIf(head.id(), isExpired));
    return false;
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void load(EntryFiles files) throws IOException {
    try {
      Entry head = files.readHead().orElse(null);
      if (head == null) {
        files.delete();
      } else if (files.folder().endsWith(head.id())) {
        heads.put(head.id(), changed(head, head.times(), 0, head.version(), head.state()));
        count(head, 1, head.state().units(), Caps.NONE);
      }
    } catch (UncheckedIOException e) {
      LOG.log(System.Logger.Level.WARNING, "{0} is damaged, and is left as it is.", files.folder());
    }
  }

  private Verdict replace(
      @Nullable Entry before, Entry next, Change change, Caps caps, EntryFiles files)
      throws IOException {
    int entries = before == null ? 1 : 0;
    long units = next.state().units() - (before == null ? 0 : before.state().units());
    if (!count(next, entries, units, caps)) {
      return Verdict.FULL;
    }
    Entry head =
        changed(
            next,
            next.times(),
            next.leasedUntil(),
            next.version(),
            withManifest(next.state(), LEFT_OUT));
    try {
      files.write(head, change.state().manifest(), change.added(), change.removed());
    } catch (IOException e) {
      count(next, -entries, -units, Caps.NONE);
      throw e;
    }
    heads.put(head.id(), head);
    return Verdict.DONE;
  }

  private boolean retime(String id, Function<Entry, Entry.Times> times) {
    return with(
        id,
        (head, files) ->
            head != null
                && replace(
                        head,
                        changed(
                            head,
                            times.apply(head),
                            head.leasedUntil(),
                            head.version(),
                            head.state()),
                        new Change(
                            withManifest(head.state(), files.readManifest()), Map.of(), Set.of()),
                        Caps.NONE,
                        files)
                    == Verdict.DONE);
  }

  private void removeIf(String id, Predicate<Entry> condition) {
    with(
        id,
        (head, files) -> {
          if (head != null && condition.test(head)) {
            files.delete();
            heads.remove(id);
            count(head, -1, -head.state().units(), Caps.NONE);
          }
          return true;
        });
  }

  @CanIgnoreReturnValue
  private synchronized boolean count(Entry entry, int entries, long units, Caps caps) {
    var holder = new Holder(entry.tenant(), entry.kind());
    Held before = held.getOrDefault(holder, new Held(0, 0));
    if ((entries > 0 && before.entries() >= caps.entries())
        || (units > 0 && before.units() + units > caps.units())) {
      return false;
    }
    held.put(holder, new Held(before.entries() + entries, before.units() + units));
    return true;
  }

  @CanIgnoreReturnValue
  private <T> T with(String id, FileWork<T> work) {
    if (!lock.isOpen()) {
      throw new UnavailableException("the session store is closed");
    }
    synchronized (stripes[Math.floorMod(id.hashCode(), stripes.length)]) {
      try {
        return work.on(heads.get(id), new EntryFiles(folder.resolve(id)));
      } catch (IOException e) {
        var failure =
            new UnavailableException("the session store's folder cannot be read or written");
        failure.initCause(e);
        throw failure;
      }
    }
  }

  private static Entry.Times usedAt(Entry entry, long used) {
    return new Entry.Times(
        entry.times().created(), used, entry.times().idle(), entry.times().max());
  }

  private static Entry.State withManifest(Entry.State state, byte[] manifest) {
    return new Entry.State(state.image(), state.units(), manifest);
  }

  private static Entry changed(
      Entry entry, Entry.Times times, long leasedUntil, long version, Entry.State state) {
    return new Entry(
        entry.id(),
        entry.kind(),
        entry.tenant(),
        entry.user(),
        entry.language(),
        entry.metadata(),
        times,
        leasedUntil,
        version,
        state);
  }
}
