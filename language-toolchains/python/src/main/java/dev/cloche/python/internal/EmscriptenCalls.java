package dev.cloche.python.internal;

import dev.cloche.spi.call.JobFiles;
import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.Descriptors;
import dev.cloche.wasi.spi.Errno;
import dev.cloche.wasi.spi.FileSystem;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.OpenFile;
import dev.cloche.wasi.spi.Stat;
import java.nio.ByteBuffer;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** What Emscripten's system calls share. Each returns a result, or an error number negated. */
abstract class EmscriptenCalls {
  static final int CURRENT_DIRECTORY = -100;

  /** The one user, who owns everything. pwd.py has the same number. */
  static final int USER_ID = 1000;

  private static final int STAT_BYTES = 96;
  private static final int DISK_BYTES = 68;
  private static final int MAX_NAME_BYTES = 255;
  private static final int BLOCK_BYTES = 4096;
  private static final long NANOS_PER_SECOND = 1_000_000_000;

  final Memory memory;
  final Host host;
  private final Supplier<GuestSystem> system;

  EmscriptenCalls(Memory memory, Host host, Supplier<GuestSystem> system) {
    this.memory = memory;
    this.host = host;
    this.system = system;
  }

  static int result(IntSupplier call) {
    try {
      return call.getAsInt();
    } catch (Errno.Failure failure) {
      return -failure.errno().number();
    }
  }

  static int attempt(Runnable call) {
    return result(
        () -> {
          call.run();
          return 0;
        });
  }

  FileSystem files() {
    return system.get().files();
  }

  Descriptors descriptors() {
    return system.get().descriptors();
  }

  OpenFile file(int descriptor) {
    return descriptors().get(descriptor);
  }

  void writeDisk(int out) {
    long blocks = host.limits().fileBytes() / BLOCK_BYTES;
    memory
        .writableView(out, DISK_BYTES)
        .putInt(0)
        .putInt(BLOCK_BYTES)
        .putLong(blocks)
        .putLong(blocks)
        .putLong(blocks)
        .putLong(JobFiles.MAX_ENTRIES)
        .putLong(JobFiles.MAX_ENTRIES)
        .putLong(0)
        .putInt(MAX_NAME_BYTES)
        .putInt(BLOCK_BYTES)
        .putInt(0);
  }

  void writeStat(int out, Stat stat) {
    ByteBuffer fields = memory.writableView(out, STAT_BYTES);
    fields
        .putInt(1)
        .putInt(stat.mode())
        .putInt(stat.links())
        .putInt(USER_ID)
        .putInt(USER_ID)
        .putInt(0);
    fields.putLong(stat.size()).putInt(BLOCK_BYTES).putInt((int) ((stat.size() + 511) / 512));
    for (long nanos :
        new long[] {stat.accessedNanos(), stat.modifiedNanos(), stat.modifiedNanos()}) {
      fields
          .putLong(Math.floorDiv(nanos, NANOS_PER_SECOND))
          .putLong(Math.floorMod(nanos, NANOS_PER_SECOND));
    }
    fields.putLong(stat.inode());
  }
}
