package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.nio.ByteBuffer;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An open file, directory or device of the {@link FileSystem}. */
final class OpenNode extends OpenFile {
  private final Node node;
  private final Quota quota;

  private long position;

  /** A listing leaves out later entries, or a loop that renames each would never end. */
  private long listingEnd = Long.MAX_VALUE;

  OpenNode(Node node, Set<Flag> flags, Quota quota) {
    super(flags);
    this.node = node;
    this.quota = quota;

    node.openings++;
  }

  @Override
  OpenFile duplicate(Quota newQuota, NodeCopier nodes) {
    var copy = new OpenNode(nodes.copyOf(node), flags(), newQuota);
    copy.position = position;
    copy.listingEnd = listingEnd;
    newQuota.inheritEntries(0, 1);
    return copy;
  }

  @Override
  void write(StateWriter out, NodeWriter nodes) {
    out.flag(true);
    nodes.write(node);
    out.list(flags(), flag -> out.text(flag.name()));
    out.number(position);
    out.number(listingEnd);
  }

  static OpenFile read(StateReader in, NodeReader nodes, Quota quota) {
    var file =
        new OpenNode(
            nodes.read(),
            Set.copyOf(in.list(Flag.values().length, () -> Flag.valueOf(in.text()))),
            quota);
    file.position = in.number();
    file.listingEnd = in.number();
    StateReader.require(file.position >= 0, "a file is read before its start");
    return file;
  }

  @Override
  public Stat stat() {
    return node.stat();
  }

  @Override
  public Node node() {
    return node;
  }

  @Override
  public void read(ByteBuffer target) {
    int start = target.position();
    readAt(position, target);
    position += target.position() - start;
  }

  @Override
  public void write(ByteBuffer source) {
    long start = has(Flag.APPEND) ? node.size() : position;
    int length = source.remaining();
    writeAt(start, source);
    position = start + length;
  }

  @Override
  public void readAt(long from, ByteBuffer target) {
    check(Flag.READ, from);
    if (node instanceof RegularFile file) {
      file.read(from, target);
    } else if (node instanceof Node.Device device && device.isRandom) {
      quota.host().fillRandom(target);
    }
  }

  @Override
  public void writeAt(long from, ByteBuffer source) {
    check(Flag.WRITE, from);
    if (node instanceof RegularFile file) {
      file.write(from, source, quota);
    }
  }

  @Override
  public long seek(long offset, int whence) {
    long target =
        switch (whence) {
          case 0 -> offset;
          case 1 -> position + offset;
          case 2 -> node.size() + offset;
          default -> -1;
        };
    if (target < 0) {
      throw Errno.INVAL.failure();
    }
    position = target;
    return target;
  }

  @Override
  public void resize(long size) {
    if (!has(Flag.WRITE) || size < 0 || !(node instanceof RegularFile file)) {
      throw Errno.INVAL.failure();
    }
    file.resize(size, quota);
  }

  @Override
  public Directory.@Nullable Entry entryFrom(long from) {
    if (from == 0) {
      listingEnd = directory().end(quota);
    }
    Directory.Entry entry = directory().entryFrom(from, quota);
    return entry == null || entry.position() >= listingEnd ? null : entry;
  }

  @Override
  public void close() {
    if (references == 0
        && --node.openings == 0
        && node.links == 0
        && node instanceof RegularFile file) {
      file.discard(quota);
    }
  }

  private void check(Flag access, long from) {
    if (node instanceof Directory) {
      throw (access == Flag.READ ? Errno.ISDIR : Errno.BADF).failure();
    }
    if (!has(access) || from < 0) {
      throw (from < 0 ? Errno.INVAL : Errno.BADF).failure();
    }
  }
}
