package dev.cloche.wasi.spi;

import dev.cloche.spi.support.StateWriter;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.nio.ByteBuffer;
import java.util.EnumSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a descriptor refers to. By default each operation fails as it does on a pipe. */
public abstract class OpenFile {
  private final Set<Flag> flags = EnumSet.noneOf(Flag.class);

  /** WASI's flags for syncing and blocking, which are remembered but change nothing in memory. */
  int idleFlags;

  /** How many descriptors refer to it. */
  int references;

  OpenFile(Set<Flag> flags) {
    this.flags.addAll(flags);
  }

  /** A copy for another system, which no descriptor refers to yet. */
  abstract OpenFile duplicate(Quota newQuota, NodeCopier nodes);

  /** Writes a flag that tells whether it is a node, and then what its class's own reader takes. */
  abstract void write(StateWriter out, NodeWriter nodes);

  final Set<Flag> flags() {
    return flags;
  }

  /** Whether it was opened with a flag. */
  public final boolean has(Flag flag) {
    return flags.contains(flag);
  }

  /** Sets whether writes go to the end. */
  public final void setAppending(boolean appending) {
    if (appending) {
      flags.add(Flag.APPEND);
    } else {
      flags.remove(Flag.APPEND);
    }
  }

  /** Describes it. */
  public Stat stat() {
    return new Stat(Stat.Kind.PIPE, 0, 1, 0, 0600, 0, 0);
  }

  /** The file itself. */
  public Node node() {
    throw Errno.INVAL.failure();
  }

  /** The file as a directory to start paths from. */
  public final Directory directory() {
    if (stat().kind() == Stat.Kind.DIRECTORY) {
      return (Directory) node();
    }
    throw Errno.NOTDIR.failure();
  }

  /** Fills as much of {@code target} as it can, and moves on. */
  public void read(ByteBuffer target) {
    throw Errno.BADF.failure();
  }

  /** Writes all of {@code source}, and moves on. */
  public void write(ByteBuffer source) {
    throw Errno.BADF.failure();
  }

  /** Reads without moving. */
  public void readAt(long position, ByteBuffer target) {
    throw Errno.SPIPE.failure();
  }

  /** Writes without moving. */
  public void writeAt(long position, ByteBuffer source) {
    throw Errno.SPIPE.failure();
  }

  /** Moves from the start (0), the position (1) or the end (2), and returns the new position. */
  public long seek(long offset, int whence) {
    throw Errno.SPIPE.failure();
  }

  /** Cuts or extends the file. */
  public void resize(long size) {
    throw Errno.INVAL.failure();
  }

  /** A directory's first entry at or after a position, or null. */
  public Directory.@Nullable Entry entryFrom(long position) {
    throw Errno.NOTDIR.failure();
  }

  /** Lets go of the file, if no descriptor refers to this. */
  public void close() {}
}
