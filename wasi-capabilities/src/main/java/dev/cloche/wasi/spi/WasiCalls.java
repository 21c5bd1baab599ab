package dev.cloche.wasi.spi;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Memory;
import java.util.OptionalLong;

/** What the classes that make up WASI preview 1 share. Each call returns an error number. */
abstract class WasiCalls {
  static final String WASI = "wasi_snapshot_preview1";

  private static final int ATIME = 1;
  private static final int ATIME_NOW = 2;
  private static final int MTIME = 4;
  private static final int MTIME_NOW = 8;

  final Memory memory;
  final Host host;
  private final FileTree libraries;

  WasiCalls(Memory memory, Host host, FileTree libraries) {
    this.memory = memory;
    this.host = host;
    this.libraries = libraries;
  }

  static int attempt(Runnable call) {
    try {
      call.run();
      return 0;
    } catch (Errno.Failure failure) {
      return failure.errno().number();
    }
  }

  GuestSystem system() {
    return GuestSystem.of(host, libraries);
  }

  OpenFile file(int descriptor) {
    return system().descriptors().get(descriptor);
  }

  /** WASI has no position in a directory, or anything else of a file's. */
  OpenFile regular(int descriptor) {
    OpenFile file = file(descriptor);
    if (file.stat().kind() == Stat.Kind.DIRECTORY) {
      throw Errno.BADF.failure();
    }
    return file;
  }

  void writeStat(int out, Stat stat) {
    memory
        .writableView(out, 64)
        .putLong(1)
        .putLong(stat.inode())
        .putLong(stat.kind().wasiCode)
        .putLong(stat.links())
        .putLong(stat.size())
        .putLong(stat.accessedNanos())
        .putLong(stat.modifiedNanos())
        .putLong(stat.modifiedNanos());
  }

  void setTimes(Node node, long accessed, long modified, int flags) {
    node.setTimes(time(accessed, flags, ATIME, ATIME_NOW), time(modified, flags, MTIME, MTIME_NOW));
  }

  private OptionalLong time(long given, int flags, int setFlag, int nowFlag) {
    if ((flags & nowFlag) == 0) {
      return (flags & setFlag) == 0 ? OptionalLong.empty() : OptionalLong.of(given);
    }
    if ((flags & setFlag) != 0) {
      throw Errno.INVAL.failure();
    }
    return OptionalLong.of(host.epochNanos());
  }
}
