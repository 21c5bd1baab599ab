package dev.cloche.wasi.spi;

import dev.cloche.Limit;
import dev.cloche.spi.call.Halt;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the files of the working directory that differ from when the call began. */
final class ChangeScan {
  private record Folder(Directory directory, String prefix) {}

  private final Folder root;
  private final Map<String, byte @Nullable []> givenContents = new HashMap<>();

  /** The folders over a layer, whose files the call starts with but has yet to look at. */
  private final List<Folder> layered = new ArrayList<>();

  private final Quota quota;

  /** The files that the call started with and has looked at, by path. */
  private final Map<String, Node> before = new HashMap<>();

  private final Map<String, RegularFile> after = new HashMap<>();
  private long resultBytes;

  /** Notes what is there now. */
  ChangeScan(Directory work, Quota quota) {
    this.quota = quota;
    root = new Folder(work, "");
    List<Folder> folders =
        walk(
            root,
            ChangeScan::entriesOf,
            (path, file) -> {
              before.put(path, file);
              givenContents.put(path, file.sharedBytes());
            });
    folders.stream().filter(folder -> folder.directory().layer != null).forEach(layered::add);
  }

  Map<String, byte @Nullable []> run() {
    layered.forEach(folder -> walk(folder, ChangeScan::loadedNodesOf, before::putIfAbsent));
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

  /** Visits the files, and returns the folders. */
  private static List<Folder> walk(
      Folder top,
      Function<Directory, Collection<Map.Entry<String, Node>>> children,
      BiConsumer<String, RegularFile> visitor) {
    List<Folder> folders = new ArrayList<>(List.of(top));
    for (int next = 0; next < folders.size(); next++) {
      Folder folder = folders.get(next);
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
          folders.add(new Folder(directory, path + "/"));
        } else if (child.getValue() instanceof RegularFile file) {
          visitor.accept(path, file);
        }
      }
    }
    return folders;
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
