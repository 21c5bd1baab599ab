package dev.cloche.python.internal;

import dev.cloche.spi.language.Host;
import dev.cloche.spi.wasm.Import;
import dev.cloche.spi.wasm.Memory;
import dev.cloche.wasi.spi.Errno;
import dev.cloche.wasi.spi.FileSystem.Flag;
import dev.cloche.wasi.spi.GuestSystem;
import dev.cloche.wasi.spi.OpenFile;
import dev.cloche.wasi.spi.Stat;
import java.nio.ByteBuffer;
import java.util.function.Supplier;

/**
 * Maps a file by copying it in, and a shared mapping back out when it is flushed or unmapped. So
 * the mapping and the file do not see each other's changes before then.
 */
public final class EmscriptenMappings extends EmscriptenCalls {
  private static final int WRITABLE = 2;
  private static final int SHARED = 1;
  private static final int NO_MEMORY = 48;

  /** After a mapping's bytes: where it starts in the file, and a descriptor of its own or -1. */
  private static final int TRAILER_BYTES = Long.BYTES + Integer.BYTES;

  private final CPython python;

  EmscriptenMappings(CPython python, Host host, Supplier<GuestSystem> system) {
    super(python.instance, host, system);
    this.python = python;
  }

  @Import("_mmap_js")
  public int map(
      int length,
      int protection,
      int flags,
      int descriptor,
      long offset,
      int ownedOut,
      int addressOut) {
    return result(
        () -> {
          OpenFile file = file(descriptor);
          boolean writesBack = (protection & WRITABLE) != 0 && (flags & SHARED) != 0;
          if (!file.has(Flag.READ) || (writesBack && !file.has(Flag.WRITE))) {
            throw Errno.ACCES.failure();
          }
          if (file.stat().kind() != Stat.Kind.FILE || offset < 0 || length <= 0) {
            throw Errno.INVAL.failure();
          }
          int own = writesBack ? descriptors().add(file) : -1;
          int address =
              python.api("memalign", Memory.WASM_PAGE_BYTES, (long) length + TRAILER_BYTES);
          if (address == 0) {
            release(own);
            return -NO_MEMORY;
          }
          ByteBuffer bytes = memory.writableView(address, length);
          file.readAt(offset, bytes);
          while (bytes.hasRemaining()) {
            bytes.put((byte) 0);
          }
          memory.writableView(address + length, TRAILER_BYTES).putLong(offset).putInt(own);
          memory.writeInt(ownedOut, 1);
          memory.writeInt(addressOut, address);
          return 0;
        });
  }

  /** The program may have closed the descriptor that it mapped, so the mapping's own is used. */
  @Import("_msync_js")
  public int flush(
      int address, int length, int protection, int flags, int descriptor, long offset) {
    return attempt(() -> writeBack(address, length));
  }

  @Import("_munmap_js")
  public int unmap(
      int address, int length, int protection, int flags, int descriptor, long offset) {
    return attempt(() -> release(writeBack(address, length)));
  }

  private int writeBack(int address, int length) {
    ByteBuffer trailer = memory.view(address + length, TRAILER_BYTES);
    long offset = trailer.getLong();
    int own = trailer.getInt();
    if (own >= 0) {
      // A mapping never makes its file longer.
      long inFile = Math.max(0, Math.min(length, file(own).stat().size() - offset));
      file(own).writeAt(offset, memory.view(address, (int) inFile));
    }
    return own;
  }

  private void release(int own) {
    if (own >= 0) {
      descriptors().close(own);
    }
  }
}
