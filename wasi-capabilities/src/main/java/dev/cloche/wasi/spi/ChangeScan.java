package dev.cloche.wasi.spi;

import dev.cloche.Limit;
import dev.cloche.spi.Halt;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the files of the working directory that differ from what the job was given. */
final class ChangeScan {
  private record Folder(Directory directory, String prefix) {}

  private final Map<String, byte[]> givenContents;
  private final Quota quota;

  /** The files that the call started with and has looked at, by path. */
  private final Map<String, Node> before;

  private final Map<String, RegularFile> after = new HashMap<>();
  private long resultBytes;

  ChangeScan(Map<String, Node> given, Map<String, byte[]> givenContents, Quota quota) {
    before = new HashMap<>(given);
    this.givenContents = givenContents;
    this.quota = quota;
  }

  /**
   * Takes the folders that were granted within the working directory, each by its path's prefix.
   */
  Map<String, byte @Nullable []> run(Directory work, Map<String, Directory> mounts) {
    var root = new Folder(work, "");
    walk(root, ChangeScan::loadedNodesOf, before::putIfAbsent);
    mounts.forEach(
        (prefix, mount) ->
            walk(new Folder(mount, prefix), ChangeScan::loadedNodesOf, before::putIfAbsent));
    walk(root, ChangeScan::entriesOf, after::put);
    Map<String, byte @Nullable []> changes = new TreeMap<>();
    before.keySet().stream()
        .filter(path -> !after.containsKey(path))
        .forEach(path -> changes.put(path, null));
    after.forEach(
        (path, file) -> {
          if (before.get(path) != file || !file.isUnwritten()) {
            count(file.size());
            byte[] contents = file.copyOfContents();
            if (!Arrays.equals(contents, givenContents.get(path))) {
              changes.put(path, contents);
            }
          }
        });
    return changes;
  }

  private static List<Map.Entry<String, Node>> entriesOf(Directory directory) {
    return directory.knownEntries().stream()
        .map(entry -> Map.entry(entry.name(), entry.node()))
        .toList();
  }

  private static Set<Map.Entry<String, Node>> loadedNodesOf(Directory directory) {
    return directory.loadedNodes().entrySet();
  }

  private void walk(
      Folder root,
      Function<Directory, Collection<Map.Entry<String, Node>>> children,
      BiConsumer<String, RegularFile> visitor) {
    Deque<Folder> folders = new ArrayDeque<>(List.of(root));
    while (!folders.isEmpty()) {
      Folder folder = folders.pop();
      for (var child : children.apply(folder.directory())) {
        String path = folder.prefix() + child.getKey();
        if (path.length() > Location.MAX_PATH_BYTES) {
          throw Halt.limit(
              Limit.FILES,
              "A path is longer than "
                  + Location.MAX_PATH_BYTES
                  + " characters. Nest folders less deeply.");
        }
        if (child.getValue() instanceof Directory directory) {
          folders.push(new Folder(directory, path + "/"));
        } else if (child.getValue() instanceof RegularFile file) {
          visitor.accept(path, file);
        }
      }
    }
  }

  /** Hard links and renamed host files could make the result far larger than what was written. */
  private void count(long bytes) {
    resultBytes += bytes;
    if (resultBytes > quota.capBytes()) {
      throw quota.tooManyBytes();
    }
    quota.reserveHeap(bytes);
  }
}
