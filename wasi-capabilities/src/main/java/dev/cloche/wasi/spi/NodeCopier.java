package dev.cloche.wasi.spi;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IdentityHashMap;

/**
 * Copies the nodes of one guest's system for another call. Files share their bytes until one copy
 * is written to, and a node with several names or descriptors stays one node.
 */
final class NodeCopier {
  private final Quota quota;
  private final IdentityHashMap<Node, Node> copies = new IdentityHashMap<>();

  /** Folders nest deeper than the stack allows. */
  private final Deque<Directory> unfilled = new ArrayDeque<>();

  /** Takes the quota that the copies count against. */
  NodeCopier(Quota quota) {
    this.quota = quota;
  }

  Directory copyOf(Directory directory) {
    return (Directory) copyOf((Node) directory);
  }

  Node copyOf(Node node) {
    Node copy = begin(node);
    while (!unfilled.isEmpty()) {
      Directory original = unfilled.pop();
      ((Directory) begin(original)).fillFrom(original, this::begin);
    }
    return copy;
  }

  private Node begin(Node node) {
    Node copy = copies.get(node);
    if (copy == null) {
      copy = node.duplicate(quota);
      copy.takeAttributesOf(node);
      copies.put(node, copy);
      if (node instanceof Directory directory) {
        unfilled.push(directory);
      }
    }
    return copy;
  }
}
