package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Walks paths. Every path of every guest goes through here, and only ever meets the guest's tree.
 */
final class PathResolver {
  private static final int MAX_LINKS = 40;
  private static final int MAX_NAME_BYTES = 255;

  /**
   * Where a path leads.
   *
   * @param name the last name, which is {@code .} if the path ends in a dot, two dots or the root
   * @param node what is there, if anything
   * @param wantsDirectory whether the path ends in a slash
   */
  record Target(Directory parent, String name, @Nullable Node node, boolean wantsDirectory) {
    /** What is there, which must be something. */
    Node existing() {
      if (node == null) {
        throw Errno.NOENT.failure();
      }
      if (wantsDirectory && !(node instanceof Directory)) {
        throw Errno.NOTDIR.failure();
      }
      return node;
    }
  }

  private final Directory root;
  private final Quota quota;

  PathResolver(Directory root, Quota quota) {
    this.root = root;
    this.quota = quota;
  }

  /** Resolves all but the last name, and that too if it is a link and {@code followLast} is set. */
  Target resolve(Location location, boolean followLast) {
    Deque<String> names = new ArrayDeque<>();
    Directory directory = enter(location.path(), location.start(), location, names);
    boolean wantsDirectory = location.path().endsWith("/");
    int links = 0;
    while (!names.isEmpty()) {
      String name = names.pop();
      if (name.equals("..")) {
        if (location.confined() && directory == location.start()) {
          throw Errno.NOTCAPABLE.failure();
        }
        directory = parentOf(directory);
      } else if (!name.equals(".")) {
        Node node = find(directory, name);
        if (node instanceof Node.Link link && (followLast || !names.isEmpty())) {
          if (++links > MAX_LINKS) {
            throw Errno.LOOP.failure();
          }
          wantsDirectory |= names.isEmpty() && link.target.endsWith("/");
          directory = enter(link.target, directory, location, names);
        } else if (names.isEmpty()) {
          return new Target(directory, name, node, wantsDirectory);
        } else if (node instanceof Directory child) {
          directory = child;
        } else {
          throw (node == null ? Errno.NOENT : Errno.NOTDIR).failure();
        }
      }
    }
    return new Target(directory, ".", directory, true);
  }

  /** Puts a path's names in front of those still to walk, and returns where they start. */
  private Directory enter(String path, Directory current, Location location, Deque<String> names) {
    if (path.isEmpty()) {
      throw Errno.NOENT.failure();
    }
    if (path.indexOf('\0') >= 0) {
      throw Errno.INVAL.failure();
    }
    if (path.startsWith("/") && location.confined()) {
      throw Errno.NOTCAPABLE.failure();
    }
    quota.payForBytes(64L * path.length());
    String[] parts = path.split("/", -1);
    for (int i = parts.length - 1; i >= 0; i--) {
      if (!parts[i].isEmpty()) {
        names.push(parts[i]);
      }
    }
    return path.startsWith("/") ? root : current;
  }

  private @Nullable Node find(Directory directory, String name) {
    if (name.getBytes(UTF_8).length > MAX_NAME_BYTES) {
      throw Errno.NAMETOOLONG.failure();
    }
    return directory.find(name, quota);
  }

  private static Directory parentOf(Directory directory) {
    if (directory.links == 0) {
      throw Errno.NOENT.failure();
    }
    return directory.parent;
  }
}
