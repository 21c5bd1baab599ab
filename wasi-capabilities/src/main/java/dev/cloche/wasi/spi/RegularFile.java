package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A file's bytes. Those that it starts with are shared, or on the host, until the first write. */
final class RegularFile extends Node {
  /** Bytes that never change. */
  interface Original {
    long size();

    /** Reads from a position before the end. */
    void read(long position, ByteBuffer target);

    static Original of(byte[] bytes) {
      return new InMemory(bytes);
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record InMemory(byte[] bytes) implements Original {
    @Override
    public long size() {
      return bytes.length;
    }

    @Override
    public void read(long position, ByteBuffer target) {
      target.put(
          bytes, (int) position, (int) Math.min(target.remaining(), bytes.length - position));
    }
  }

  /** A file of the host's that was open, or had been moved, when its system was stored. */
  private record Lost(long size) implements Original {
    @Override
    public void read(long position, ByteBuffer target) {
      throw Errno.IO.failure();
    }
  }

  private static final byte[] EMPTY = {};

  private @Nullable Original original;

  /** Everything past the size is zero. */
  private byte[] data = EMPTY;

  private long size;

  /** What it counts against the cap on bytes. */
  private long charged;

  RegularFile() {}

  RegularFile(Original original) {
    this.original = original;
    size = original.size();
  }

  @Override
  Stat.Kind kind() {
    return Stat.Kind.FILE;
  }

  @Override
  long size() {
    return size;
  }

  @Override
  Node duplicate(Quota quota) {
    // The call that wrote these bytes has ended, so the copy may have the array itself.
    Original contents =
        original != null ? original : Original.of(data.length == size ? data : copyOfContents());
    var copy = new RegularFile(contents);
    copy.charged = charged;
    quota.inheritFile(charged, contents instanceof InMemory ? size : 0);
    return copy;
  }

  /** Takes a file of a system that is kept between calls. */
  void write(StateWriter out) {
    byte[] bytes = sharedBytes();
    out.flag(bytes != null);
    if (bytes == null) {
      out.number(size);
    } else {
      out.bytes(bytes);
      out.flag(charged > 0);
    }
  }

  static RegularFile read(StateReader in) {
    if (!in.flag()) {
      return new RegularFile(new Lost(Math.max(0, in.number())));
    }
    var file = new RegularFile(Original.of(in.bytes(1 << 30)));
    file.charged = in.flag() ? file.size : 0;
    return file;
  }

  /** For a file that a layer has supplied. Any write charges for all of it. */
  boolean mayHaveChanged() {
    return charged > 0 || (size == 0 && sharedBytes() != null);
  }

  /** The bytes that it started with, if it has not been written to and they are in memory. */
  byte @Nullable [] sharedBytes() {
    return original instanceof InMemory inMemory ? inMemory.bytes() : null;
  }

  boolean isUnwritten() {
    return original != null;
  }

  void read(long position, ByteBuffer target) {
    if (position >= size) {
      return;
    }
    if (original != null) {
      original.read(position, target);
    } else {
      target.put(data, (int) position, (int) Math.min(target.remaining(), size - position));
    }
  }

  void write(long position, ByteBuffer source, Quota quota) {
    if (source.hasRemaining()) {
      long end = position + source.remaining();
      resize(end < 0 ? Long.MAX_VALUE : Math.max(size, end), quota);
      source.get(data, (int) position, source.remaining());
    }
  }

  /** Makes the bytes its own, with this many of them. */
  void resize(long newSize, Quota quota) {
    charge(newSize, quota);
    int length = (int) newSize;
    if (original != null || length > data.length || length < data.length / 4) {
      boolean isAppending = original == null && length > data.length;
      reallocate(
          isAppending ? (int) Math.max(length, Math.min(2L * size, quota.capBytes())) : length,
          quota);
    }
    if (length < size && length < data.length) {
      quota.payForBytes(size - length);
      Arrays.fill(data, length, (int) Math.min(size, data.length), (byte) 0);
    }
    size = length;
    modifiedNanos = quota.now();
  }

  void charge(long bytes, Quota quota) {
    quota.addBytes(bytes - charged);
    charged = bytes;
  }

  /** Gives back all that it holds, once nothing refers to it. */
  void discard(Quota quota) {
    charge(0, quota);
    quota.releaseHeap(data.length);
    data = EMPTY;
    size = 0;
  }

  byte[] copyOfContents() {
    var contents = ByteBuffer.allocate((int) size);
    read(0, contents);
    return contents.array();
  }

  private void reallocate(int capacity, Quota quota) {
    quota.payForBytes(capacity);
    quota.reserveHeap(capacity);
    var fresh = ByteBuffer.allocate(capacity);
    read(0, fresh);
    quota.releaseHeap(data.length);
    data = fresh.array();
    original = null;
  }
}
