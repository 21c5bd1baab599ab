package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.Directory;
import dev.cloche.wasi.spi.Errno;
import dev.cloche.wasi.spi.FileSystem.Flag;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.OpenFile;
import dev.cloche.wasi.spi.Stat;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Emscripten's system calls on open files. It reads, writes and closes through WASI. */
public final class EmscriptenDescriptors extends EmscriptenCalls {
  private static final int APPEND = 02000;
  private static final int UNLOCKED = 2;
  private static final int ENTRY_BYTES = 280;
  private static final int POLL_BYTES = 8;
  private static final int MAX_POLLED = 1024;
  private static final int READY = 0x1 | 0x4;
  private static final int NOT_OPEN = 0x20;

  EmscriptenDescriptors(Memory memory, Host host, Supplier<GuestSystem> system) {
    super(memory, host, system);
  }

  @Import("__syscall_fstat64")
  public int stat(int descriptor, int out) {
    return attempt(() -> writeStat(out, file(descriptor).stat()));
  }

  @Import("__syscall_fstatfs64")
  public int describeDisk(int descriptor, int size, int out) {
    return attempt(
        () -> {
          file(descriptor);
          writeDisk(out);
        });
  }

  @Import("__syscall_ftruncate64")
  public int resize(int descriptor, long size) {
    return attempt(() -> file(descriptor).resize(size));
  }

  /** Unlike WASI's own, this rewinds a directory. */
  @Import(module = "wasi_snapshot_preview1", value = "fd_seek")
  public int seek(int descriptor, long offset, int whence, int out) {
    return -attempt(() -> memory.writeLong(out, file(descriptor).seek(offset, whence)));
  }

  @Import("__syscall_fdatasync")
  public int sync(int descriptor) {
    return attempt(() -> file(descriptor));
  }

  @Import("__syscall_fchown32")
  public int setOwner(int descriptor, int user, int group) {
    return sync(descriptor);
  }

  @Import("__syscall_fchmod")
  public int setPermissions(int descriptor, int mode) {
    return attempt(() -> file(descriptor).node().setPermissions(mode));
  }

  @Import("__syscall_fchdir")
  public int changeDirectory(int descriptor) {
    return attempt(() -> files().changeDirectory(file(descriptor).directory()));
  }

  @Import("__syscall_dup")
  public int duplicate(int descriptor) {
    return result(() -> descriptors().add(file(descriptor)));
  }

  @Import("__syscall_dup3")
  public int duplicateTo(int descriptor, int target, int flags) {
    int failure = attempt(() -> descriptors().put(target, file(descriptor)));
    return failure != 0 ? failure : target;
  }

  /** Nothing is a terminal. */
  @Import("__syscall_ioctl")
  public int control(int descriptor, int request, int arguments) {
    int failure = sync(descriptor);
    return failure != 0 ? failure : -Errno.NOTTY.number();
  }

  /** With one process and no {@code exec}, every lock is free and no descriptor flag matters. */
  @Import("__syscall_fcntl64")
  public int fileControl(int descriptor, int command, int arguments) {
    return result(
        () -> {
          OpenFile file = file(descriptor);
          switch (command) {
            case 0, 1030 -> {
              return descriptors().add(file, memory.readInt(arguments));
            }
            case 3 -> {
              int access = file.has(Flag.WRITE) ? (file.has(Flag.READ) ? 2 : 1) : 0;
              return access | (file.has(Flag.APPEND) ? APPEND : 0);
            }
            case 4 -> file.setAppending((memory.readInt(arguments) & APPEND) != 0);
            case 5, 12 -> memory.writeShort(memory.readInt(arguments), UNLOCKED);
            case 1, 2, 6, 7, 13, 14 -> {}
            default -> throw Errno.INVAL.failure();
          }
          return 0;
        });
  }

  @Import("__syscall_getdents64")
  public int list(int descriptor, int buffer, int capacity) {
    return result(
        () -> {
          OpenFile directory = file(descriptor);
          int written = 0;
          for (; capacity - written >= ENTRY_BYTES; written += ENTRY_BYTES) {
            Directory.Entry entry = directory.entryFrom(directory.seek(0, 1));
            if (entry == null) {
              break;
            }
            Stat stat = entry.node().stat();
            memory
                .writableView(buffer + written, ENTRY_BYTES)
                .putLong(stat.inode())
                .putLong(directory.seek(entry.position() + 1, 0))
                .putShort((short) ENTRY_BYTES)
                .put((byte) (stat.mode() >> 12))
                .put((entry.name() + '\0').getBytes(UTF_8));
          }
          return written;
        });
  }

  /** Files are always ready, so this sleeps only when there is none to watch. */
  @Import("__syscall_poll")
  public int poll(int watched, int count, int timeoutMillis) {
    if (count < 0 || count > MAX_POLLED) {
      return -Errno.INVAL.number();
    }
    int ready = 0;
    for (int i = 0; i < count; i++) {
      int at = watched + i * POLL_BYTES;
      int events = sync(memory.readInt(at)) == 0 ? memory.readInt(at + 4) & READY : NOT_OPEN;
      memory.writeShort(at + 6, events);
      ready += events == 0 ? 0 : 1;
    }
    if (ready == 0) {
      host.sleep(timeoutMillis < 0 ? Long.MAX_VALUE : TimeUnit.MILLISECONDS.toNanos(timeoutMillis));
    }
    return ready;
  }
}
