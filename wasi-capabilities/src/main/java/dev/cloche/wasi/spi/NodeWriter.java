package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateWriter;
import java.util.ArrayDeque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a system's nodes, for a {@link NodeReader}. Each has a number, and is described where it
 * is first named, so one that has several names or descriptors stays one node.
 *
 * <p>What a layer would supply again is left out. So is the path of a granted folder: stored state
 * is hostile, and could otherwise name any folder of the host.
 */
final class NodeWriter {

  private final StateWriter out;
  private final IdentityHashMap<Node, Integer> numbers = new IdentityHashMap<>();

  /** Folders nest deeper than the stack allows. */
  private final Queue<Directory> unfilled = new ArrayDeque<>();

  NodeWriter(StateWriter out) {
    this.out = out;
  }

  /** Writes a node, with all that is under it. */
  void write(Node node) {
    name(node);
    while (!unfilled.isEmpty()) {
      writeEntries(unfilled.remove());
    }
  }

  private void name(Node node) {
    Integer known = numbers.putIfAbsent(node, numbers.size());
    out.number(known == null ? numbers.size() - 1 : known);
    if (known != null) {
      return;
    }
    out.text(node.kind().name());
    if (node instanceof Directory directory) {
      writeLayer(directory.layer);
      unfilled.add(directory);
    } else if (node instanceof RegularFile file) {
      file.write(out);
    } else if (node instanceof Node.Link link) {
      out.text(link.target);
    } else {
      out.flag(((Node.Device) node).isRandom);
    }
    LongStream.of(node.inode, node.permissions, node.accessedNanos, node.modifiedNanos)
        .forEach(out::number);
  }

  private void writeLayer(Directory.@Nullable Layer layer) {
    out.flag(layer != null);
    if (layer != null) {
      out.text(layer instanceof FileTree.Folder folder ? folder.prefix : "");
    }
  }

  private void writeEntries(Directory directory) {
    out.number(directory.knownEnd());
    out.list(directory.hiddenNames(), out::text);
    // A folder that has been named already was open, and lies in one that has been deleted.
    List<Directory.Entry> entries =
        directory.knownEntries().stream()
            .filter(
                entry -> !(entry.node() instanceof Directory && numbers.containsKey(entry.node())))
            .filter(entry -> !directory.isFromLayer(entry) || isWorthKeeping(entry.node()))
            .toList();
    out.list(
        entries,
        entry -> {
          out.number(entry.position());
          out.text(entry.name());
          out.flag(directory.isFromLayer(entry));
          name(entry.node());
        });
  }

  private static boolean isWorthKeeping(Node supplied) {
    return supplied instanceof Directory
        || (supplied instanceof RegularFile file && file.mayHaveChanged());
  }
}
