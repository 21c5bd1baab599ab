package dev.cloche.python.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.Errno;
import dev.cloche.wasi.spi.FileSystem.Flag;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.Location;
import dev.cloche.wasi.spi.Node;
import dev.cloche.wasi.spi.OpenFile;
import dev.cloche.wasi.spi.Stat;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** Emscripten's system calls that take paths. */
public final class EmscriptenPaths extends EmscriptenCalls {
  private static final int NO_FOLLOW = 0x100;
  private static final int REMOVE_DIRECTORY = 0x200;
  private static final int EMPTY_PATH = 0x1000;
  private static final int ACCESS_MODE = 3;
  private static final int TIME_NOW = 0x3FFFFFFF;
  private static final int TIME_OMIT = 0x3FFFFFFE;
  private static final int EXECUTE = 1;
  private static final int DEFAULT_MASK = 0022;
  private static final Map<Flag, Integer> OPEN_BITS =
      Map.of(
          Flag.CREATE,
          0100,
          Flag.EXCLUSIVE,
          0200,
          Flag.TRUNCATE,
          01000,
          Flag.APPEND,
          02000,
          Flag.DIRECTORY,
          0200000,
          Flag.NO_FOLLOW,
          0400000);

  EmscriptenPaths(Memory memory, Host host, Supplier<GuestSystem> system) {
    super(memory, host, system);
  }

  @Import("__syscall_openat")
  public int open(int directory, int path, int bits, int mode) {
    int access = bits & ACCESS_MODE;
    Set<Flag> flags =
        access == 0
            ? EnumSet.of(Flag.READ)
            : access == 1 ? EnumSet.of(Flag.WRITE) : EnumSet.of(Flag.READ, Flag.WRITE);
    OPEN_BITS.forEach(
        (flag, bit) -> {
          if ((bits & bit) != 0) {
            flags.add(flag);
          }
        });
    return result(
        () -> {
          boolean isNew = flags.contains(Flag.CREATE) && access(directory, path, 0, 0) != 0;
          int descriptor = descriptors().open(files(), at(directory, path), flags);
          if (isNew && file(descriptor).stat().kind() == Stat.Kind.FILE) {
            file(descriptor).node().setPermissions(memory.readInt(mode) & ~mask());
          }
          return descriptor;
        });
  }

  @Import("__syscall_newfstatat")
  public int statAt(int directory, int path, int out, int flags) {
    boolean isOwn = (flags & EMPTY_PATH) != 0 && memory.readByte(path) == 0;
    return attempt(
        () -> writeStat(out, isOwn ? file(directory).stat() : find(directory, path, flags).stat()));
  }

  @Import("__syscall_stat64")
  public int stat(int path, int out) {
    return statAt(CURRENT_DIRECTORY, path, out, 0);
  }

  @Import("__syscall_lstat64")
  public int statLink(int path, int out) {
    return statAt(CURRENT_DIRECTORY, path, out, NO_FOLLOW);
  }

  @Import("__syscall_faccessat")
  public int access(int directory, int path, int mode, int flags) {
    return attempt(
        () -> {
          int permissions = find(directory, path, flags).stat().permissions();
          // As for the superuser, only the right to execute depends on them.
          if ((mode & EXECUTE) != 0 && (permissions & 0111) == 0) {
            throw Errno.ACCES.failure();
          }
        });
  }

  @Import("__syscall_mkdirat")
  public int makeDirectory(int directory, int path, int mode) {
    return attempt(
        () -> {
          files().makeDirectory(at(directory, path));
          find(directory, path, 0).setPermissions(mode & ~mask());
        });
  }

  @Import("__syscall_unlinkat")
  public int unlink(int directory, int path, int flags) {
    return (flags & REMOVE_DIRECTORY) == 0
        ? attempt(() -> files().unlink(at(directory, path)))
        : attempt(() -> files().removeDirectory(at(directory, path)));
  }

  @Import("__syscall_rmdir")
  public int removeDirectory(int path) {
    return unlink(CURRENT_DIRECTORY, path, REMOVE_DIRECTORY);
  }

  @Import("__syscall_renameat")
  public int rename(int directory, int path, int newDirectory, int newPath) {
    return attempt(() -> files().rename(at(directory, path), at(newDirectory, newPath)));
  }

  @Import("__syscall_symlinkat")
  public int makeLink(int target, int directory, int path) {
    return attempt(() -> files().makeLink(text(target), at(directory, path)));
  }

  @Import("__syscall_readlinkat")
  public int readLink(int directory, int path, int buffer, int capacity) {
    return result(
        () -> {
          byte[] target = files().readLink(at(directory, path)).getBytes(UTF_8);
          int length = Math.max(0, Math.min(target.length, capacity));
          memory.write(buffer, Arrays.copyOf(target, length));
          return length;
        });
  }

  @Import("__syscall_truncate64")
  public int resize(int path, long size) {
    return attempt(
        () -> {
          OpenFile file = files().open(at(CURRENT_DIRECTORY, path), Set.of(Flag.WRITE));
          try {
            file.resize(size);
          } finally {
            file.close();
          }
        });
  }

  @Import("__syscall_fchmodat2")
  public int setPermissionsAt(int directory, int path, int mode, int flags) {
    return attempt(() -> find(directory, path, flags).setPermissions(mode));
  }

  @Import("__syscall_chmod")
  public int setPermissions(int path, int mode) {
    return setPermissionsAt(CURRENT_DIRECTORY, path, mode, 0);
  }

  /** There is one user, who owns everything. */
  @Import("__syscall_fchownat")
  public int setOwner(int directory, int path, int user, int group, int flags) {
    return access(directory, path, 0, flags);
  }

  @Import("__syscall_umask_js")
  public int setMask(int mask) {
    int before = mask();
    memory.writeInt(LowMemory.MASK_CHANGE, (mask & 0777) ^ DEFAULT_MASK);
    return before;
  }

  /** The disk is as large as the call's limit on files. How much of that is used is not told. */
  @Import("__syscall_statfs64")
  public int describeDisk(int path, int size, int out) {
    return attempt(
        () -> {
          find(CURRENT_DIRECTORY, path, 0);
          writeDisk(out);
        });
  }

  @Import("__syscall_utimensat")
  public int setTimes(int directory, int path, int times, int flags) {
    return attempt(
        () -> {
          Node node = path == 0 ? file(directory).node() : find(directory, path, flags);
          node.setTimes(timeAt(times, 0), timeAt(times, 16));
        });
  }

  @Import("__syscall_chdir")
  public int changeDirectory(int path) {
    return attempt(() -> files().changeDirectory(find(CURRENT_DIRECTORY, path, 0)));
  }

  @Import("__syscall_getcwd")
  public int currentDirectory(int buffer, int capacity) {
    return result(
        () -> {
          byte[] path = (files().currentDirectory().path() + '\0').getBytes(UTF_8);
          if (path.length > Integer.toUnsignedLong(capacity)) {
            return -Errno.RANGE.number();
          }
          memory.write(buffer, path);
          return path.length;
        });
  }

  private int mask() {
    return memory.readInt(LowMemory.MASK_CHANGE) ^ DEFAULT_MASK;
  }

  private OptionalLong timeAt(int times, int offset) {
    int nanos = times == 0 ? TIME_NOW : memory.readInt(times + offset + Long.BYTES);
    return switch (nanos) {
      case TIME_NOW -> OptionalLong.of(host.epochNanos());
      case TIME_OMIT -> OptionalLong.empty();
      default -> OptionalLong.of(TimeUnit.SECONDS.toNanos(memory.readLong(times + offset)) + nanos);
    };
  }

  private Node find(int directory, int path, int flags) {
    return files().find(at(directory, path), (flags & NO_FOLLOW) == 0);
  }

  private Location at(int directory, int address) {
    String path = text(address);
    return directory == CURRENT_DIRECTORY || path.startsWith("/")
        ? files().at(path)
        : new Location(file(directory).directory(), path, false);
  }

  private String text(int address) {
    return Location.readPath(
        memory, address, memory.stringLength(address, Location.MAX_PATH_BYTES));
  }
}
