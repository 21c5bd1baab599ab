package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.FileSystem.Flag;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * WASI preview 1: the calls on open files. Rights are reported, but only reading and writing count.
 */
public final class WasiDescriptors extends WasiCalls {
  static final long RIGHT_READ = 1L << 1;
  static final long RIGHT_WRITE = 1L << 6;
  private static final int APPEND = 1;

  /** Leaves out resizing by path, for which there is no call. */
  private static final long ALL_RIGHTS = (1L << 28) - 1 - (1L << 19);

  private static final int ALL_FLAGS = 0x1F;
  private static final long RIGHT_SEEK = 1L << 2;
  private static final long RIGHT_TELL = 1L << 5;
  private static final long RIGHT_LIST = 1L << 14;
  private static final long RIGHT_RESIZE = 1L << 22;
  private static final int MAX_VECTORS = 1024;
  private static final int ENTRY_HEADER_BYTES = 24;
  private static final int LAST_ADVICE = 5;

  /** Moves bytes between one buffer of the guest's and a file, at so many bytes into the call. */
  private interface Transfer {
    void apply(OpenFile file, ByteBuffer buffer, long done);
  }

  /** Serves one instance. */
  public WasiDescriptors(Memory memory, Host host, FileTree libraries) {
    super(memory, host, libraries);
  }

  @Import(module = WASI, value = "fd_read")
  public int read(int descriptor, int vectors, int count, int sizeOut) {
    return scatter(
        descriptor,
        vectors,
        count,
        sizeOut,
        true,
        (file, buffer, done) -> {
          // A pipe that has given something must not wait for more.
          if (done == 0 || file.stat().kind() != Stat.Kind.PIPE) {
            file.read(buffer);
          }
        });
  }

  @Import(module = WASI, value = "fd_write")
  public int write(int descriptor, int vectors, int count, int sizeOut) {
    return scatter(
        descriptor, vectors, count, sizeOut, false, (file, buffer, done) -> file.write(buffer));
  }

  @Import(module = WASI, value = "fd_pread")
  public int readAt(int descriptor, int vectors, int count, long position, int sizeOut) {
    return scatter(
        descriptor,
        vectors,
        count,
        sizeOut,
        true,
        (file, buffer, done) -> file.readAt(position + done, buffer));
  }

  @Import(module = WASI, value = "fd_pwrite")
  public int writeAt(int descriptor, int vectors, int count, long position, int sizeOut) {
    return scatter(
        descriptor,
        vectors,
        count,
        sizeOut,
        false,
        (file, buffer, done) -> file.writeAt(position + done, buffer));
  }

  @Import(module = WASI, value = "fd_seek")
  public int seek(int descriptor, long offset, int whence, int out) {
    return attempt(() -> memory.writeLong(out, regular(descriptor).seek(offset, whence)));
  }

  @Import(module = WASI, value = "fd_tell")
  public int tell(int descriptor, int out) {
    return seek(descriptor, 0, 1, out);
  }

  @Import(module = WASI, value = "fd_close")
  public int close(int descriptor) {
    return attempt(() -> system().descriptors().close(descriptor));
  }

  @Import(module = WASI, value = "fd_renumber")
  public int renumber(int from, int to) {
    return attempt(
        () -> {
          file(to);
          if (from != to) {
            system().descriptors().put(to, file(from));
            system().descriptors().close(from);
          }
        });
  }

  @Import(module = WASI, value = "fd_sync")
  public int sync(int descriptor) {
    return attempt(() -> file(descriptor));
  }

  @Import(module = WASI, value = "fd_datasync")
  public int syncData(int descriptor) {
    return sync(descriptor);
  }

  @Import(module = WASI, value = "fd_advise")
  public int advise(int descriptor, long offset, long length, int advice) {
    return advice < 0 || advice > LAST_ADVICE ? Errno.INVAL.number() : sync(descriptor);
  }

  @Import(module = WASI, value = "fd_allocate")
  public int allocate(int descriptor, long offset, long length) {
    if (offset < 0 || length < 0 || offset + length < 0) {
      return Errno.INVAL.number();
    }
    return attempt(
        () -> {
          OpenFile file = regular(descriptor);
          if (!file.has(Flag.WRITE)) {
            throw Errno.BADF.failure();
          }
          if (offset + length > file.stat().size()) {
            file.resize(offset + length);
          }
        });
  }

  @Import(module = WASI, value = "fd_filestat_set_size")
  public int resize(int descriptor, long size) {
    return attempt(() -> regular(descriptor).resize(size));
  }

  @Import(module = WASI, value = "fd_filestat_get")
  public int stat(int descriptor, int out) {
    return attempt(() -> writeStat(out, file(descriptor).stat()));
  }

  @Import(module = WASI, value = "fd_filestat_set_times")
  public int setTimes(int descriptor, long accessed, long modified, int flags) {
    return attempt(() -> setTimes(file(descriptor).node(), accessed, modified, flags));
  }

  @Import(module = WASI, value = "fd_fdstat_get")
  public int status(int descriptor, int out) {
    return attempt(
        () -> {
          OpenFile file = file(descriptor);
          Stat.Kind kind = file.stat().kind();
          memory
              .writableView(out, 24)
              .putLong(
                  kind.wasiCode | ((file.has(Flag.APPEND) ? APPEND : 0) | file.idleFlags) << 16)
              .putLong(rightsOf(file, kind))
              .putLong(kind == Stat.Kind.DIRECTORY ? ALL_RIGHTS : 0);
        });
  }

  @Import(module = WASI, value = "fd_fdstat_set_flags")
  public int setFlags(int descriptor, int flags) {
    return attempt(() -> setFlags(file(descriptor), flags));
  }

  static OpenFile setFlags(OpenFile file, int flags) {
    file.setAppending((flags & APPEND) != 0);
    file.idleFlags = flags & ALL_FLAGS & ~APPEND;
    return file;
  }

  @Import(module = WASI, value = "fd_fdstat_set_rights")
  public int setRights(int descriptor, long base, long inheriting) {
    int failure = sync(descriptor);
    return failure != 0 ? failure : Errno.NOTSUP.number();
  }

  /** Fills the buffer, cutting the last entry short if need be. */
  @Import(module = WASI, value = "fd_readdir")
  public int list(int descriptor, int buffer, int length, long cookie, int sizeOut) {
    return attempt(
        () -> {
          OpenFile directory = file(descriptor);
          ByteBuffer out = memory.writableView(buffer, length);
          Directory.Entry entry = directory.entryFrom(cookie);
          for (;
              entry != null && out.hasRemaining();
              entry = directory.entryFrom(entry.position() + 1)) {
            byte[] record = recordOf(entry);
            out.put(record, 0, Math.min(record.length, out.remaining()));
          }
          memory.writeInt(sizeOut, out.position());
        });
  }

  private static byte[] recordOf(Directory.Entry entry) {
    byte[] name = entry.name().getBytes(UTF_8);
    return ByteBuffer.allocate(ENTRY_HEADER_BYTES + name.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .putLong(entry.position() + 1)
        .putLong(entry.node().inode)
        .putInt(name.length)
        .putInt(entry.node().kind().wasiCode)
        .put(name)
        .array();
  }

  private static long rightsOf(OpenFile file, Stat.Kind kind) {
    long lacking =
        (file.has(Flag.READ) ? 0 : RIGHT_READ)
            | (file.has(Flag.WRITE) ? 0 : RIGHT_WRITE)
            | (kind == Stat.Kind.DIRECTORY ? 0 : RIGHT_LIST);
    boolean seeks = kind == Stat.Kind.FILE || kind == Stat.Kind.DEVICE;
    return ALL_RIGHTS & ~lacking & ~(seeks ? 0 : RIGHT_SEEK | RIGHT_TELL | RIGHT_RESIZE);
  }

  private int scatter(
      int descriptor, int vectors, int count, int sizeOut, boolean isRead, Transfer transfer) {
    return attempt(
        () ->
            memory.writeInt(
                sizeOut, bytesMoved(file(descriptor), vectors, count, isRead, transfer)));
  }

  /** Works on the guest's own buffers, so the host allocates nothing for a length that it names. */
  private int bytesMoved(OpenFile file, int vectors, int count, boolean isRead, Transfer transfer) {
    if (count < 0 || count > MAX_VECTORS) {
      throw Errno.INVAL.failure();
    }
    long done = 0;
    for (int i = 0; i < count; i++) {
      int address = memory.readInt(vectors + 8 * i);
      int length = memory.readInt(vectors + 8 * i + 4);
      ByteBuffer buffer =
          isRead ? memory.writableView(address, length) : memory.view(address, length);
      if (done + length > Integer.MAX_VALUE) {
        break;
      }
      transfer.apply(file, buffer, done);
      done += isRead ? buffer.position() : length;
      if (isRead && buffer.hasRemaining()) {
        break;
      }
    }
    return (int) done;
  }
}
