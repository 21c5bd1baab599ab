package dev.cloche.wasi.spi;

import static java.util.Objects.requireNonNull;

import dev.cloche.spi.call.Halt;
import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import org.jspecify.annotations.Nullable;

/** Holds a file system to the call's cap on bytes, to a fixed cap on entries, and to the heap. */
final class Quota {
  /** A node, its entry, and a name or a link's target of the greatest length. */
  private static final int ENTRY_HEAP_BYTES = 1024;

  private static final int ENTRY_FUEL_BYTES = 4096;

  /** Null for a system that is kept between calls, which only counts. */
  private final @Nullable Host host;

  private long bytes;
  private int entries;
  private long heapBytes;
  private long nextInode = 1;

  Quota(@Nullable Host host) {
    this.host = host;
  }

  /** Reads what {@link #write} wrote, for a system that has yet to count its contents. */
  Quota(StateReader in) {
    host = null;
    nextInode = in.number();
  }

  void write(StateWriter out) {
    out.number(nextInode);
  }

  /** Returns the quota for a copy of the system, which has yet to inherit its contents. */
  Quota continuedBy(@Nullable Host nextHost) {
    var next = new Quota(nextHost);
    next.nextInode = nextInode;
    return next;
  }

  /** Counts a copy's entries: those that the guest made, and those that only take heap. */
  void inheritEntries(int made, int others) {
    entries += made;
    heapBytes += (long) ENTRY_HEAP_BYTES * (made + others);
  }

  /**
   * Counts a copy's file. A call shares the bytes of the system that was kept, for no more heap.
   */
  void inheritFile(long chargedBytes, long heldBytes) {
    bytes += chargedBytes;
    heapBytes += host == null ? heldBytes : 0;
  }

  Host host() {
    return requireNonNull(host);
  }

  long heapBytes() {
    return heapBytes;
  }

  long capBytes() {
    return host().limits().fileBytes();
  }

  long now() {
    return host().epochNanos();
  }

  void payForBytes(long count) {
    host().payForBytes(count);
  }

  void addBytes(long change) {
    if (change > 0 && change > capBytes() - bytes) {
      throw tooManyBytes();
    }
    bytes += change;
  }

  Halt tooManyBytes() {
    return Halt.tooManyFileBytes(capBytes());
  }

  /** Counts a name that the guest makes. */
  void addEntry() {
    if (entries >= JobFiles.MAX_ENTRIES) {
      throw Halt.tooManyFiles();
    }
    reserveHeap(ENTRY_HEAP_BYTES);
    entries++;
  }

  void removeEntry() {
    entries--;
    releaseHeap(ENTRY_HEAP_BYTES);
  }

  /** Takes in a node from a read-only layer, which costs heap and time but none of the caps. */
  void adopt(Node node) {
    payForBytes(ENTRY_FUEL_BYTES);
    reserveHeap(ENTRY_HEAP_BYTES);
    node.inode = nextInode++;
  }

  /** Numbers and dates a node that the guest makes. */
  <T extends Node> T stamp(T node) {
    node.inode = nextInode++;
    node.accessedNanos = now();
    node.modifiedNanos = node.accessedNanos;
    return node;
  }

  void reserveHeap(long count) {
    host().reserveHeap(count);
    heapBytes += count;
  }

  void releaseHeap(long count) {
    host().releaseHeap(count);
    heapBytes -= count;
  }

  void close() {
    releaseHeap(heapBytes);
  }
}
