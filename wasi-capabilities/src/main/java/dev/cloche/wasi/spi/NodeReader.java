package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;

/**
 * Reads what a {@link NodeWriter} wrote. Whatever the bytes, the result is a tree with clean names.
 */
final class NodeReader {
  /** Those that layers supply count too. */
  private static final int MAX_ENTRIES = 1_000_000;

  private static final int HEAP_AN_ENTRY = 1024;
  private static final int MAX_NAME_BYTES = 255;

  private final StateReader in;
  private final FileTree libraries;
  private final List<Node> nodes = new ArrayList<>();
  private final Queue<Directory> unfilled = new ArrayDeque<>();

  NodeReader(StateReader in, FileTree libraries) {
    this.in = in;
    this.libraries = libraries;
  }

  Node read() {
    Node node = named();
    while (!unfilled.isEmpty()) {
      readEntries(unfilled.remove());
    }
    return node;
  }

  Directory readDirectory() {
    if (read() instanceof Directory directory) {
      return directory;
    }
    throw StateReader.damaged("a folder is not one");
  }

  private Node named() {
    int number = in.upTo(nodes.size());
    if (number < nodes.size()) {
      return nodes.get(number);
    }
    Node node =
        switch (in.text()) {
          case "DIRECTORY" -> new Directory(in.flag() ? layerOf(in.text()) : null);
          case "FILE" -> RegularFile.read(in);
          case "LINK" -> new Node.Link(in.text());
          case "DEVICE" -> new Node.Device(in.flag());
          default -> throw StateReader.damaged("a file is of no known kind");
        };
    node.inode = in.number();
    node.setPermissions(in.upTo(Integer.MAX_VALUE));
    node.setTimes(OptionalLong.of(in.number()), OptionalLong.of(in.number()));
    nodes.add(node);
    if (node instanceof Directory directory) {
      unfilled.add(directory);
    }
    return node;
  }

  private Directory.Layer layerOf(String prefix) {
    return prefix.isEmpty() ? Directory.Layer.AWAITING_GRANT : libraries.layerAt(prefix);
  }

  private void readEntries(Directory directory) {
    directory.restore(in.number(), in.list(MAX_ENTRIES, in::text));
    for (int left = in.count(MAX_ENTRIES, HEAP_AN_ENTRY); left > 0; left--) {
      long position = in.number();
      String name = in.text();
      boolean isFromLayer = in.flag();
      int known = nodes.size();
      Node node = named();
      StateReader.require(isName(name), "a file's name is not one");
      StateReader.require(
          nodes.size() > known || !(node instanceof Directory), "a folder has two names");
      directory.restore(new Directory.Entry(position, name, node), isFromLayer);
    }
  }

  private static boolean isName(String name) {
    return !Set.of("", ".", "..").contains(name)
        && name.indexOf('/') < 0
        && name.indexOf('\0') < 0
        && name.length() <= MAX_NAME_BYTES;
  }
}
