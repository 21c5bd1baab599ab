package dev.cloche.spi.wasm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A guest's linear memory: one flat array, with a mark for each 1 KiB page that was written.
 *
 * <p>The array passes between tenants, so every write must leave a mark, the host's included. A
 * store marks one page, that of its last byte or of its base, so a mark also stands for a few bytes
 * on either side of its page. Bounds follow the guest's size and not the array's length, except in
 * {@link InterpreterMemoryOps}.
 *
 * <p>The public methods are the host's view. They trap as the guest would, check a length before
 * allocating for it, and charge fuel for what they copy.
 *
 * <p>This is the superclass of {@link Instance}, and not a field of it, to save generated code a
 * load on every access.
 */
public abstract sealed class Memory permits Instance {
  /** The unit in which a memory grows. */
  public static final int WASM_PAGE_BYTES = 64 * 1024;

  /** The most that a Java array can hold. */
  public static final int MAX_PAGES = Integer.MAX_VALUE / WASM_PAGE_BYTES;

  static final int PAGE_SHIFT = 10;

  /** Comparing with this finds the next mark many at a time. */
  private static final boolean[] CLEAN = new boolean[4096];

  private static final int REACH_BEFORE_BYTES = Long.BYTES - 1;
  private static final int REACH_AFTER_BYTES =
      InterpreterMemoryOps.MAX_STORE_OFFSET + Long.BYTES - 1;

  /** Lets a small call grow its memory without copying it. */
  private static final int SPARE_BYTES = 16 * WASM_PAGE_BYTES;

  byte[] bytes;
  long size;

  /** One mark for each page of the current size, so marking is also a store's bounds check. */
  boolean[] dirty;

  private boolean isLent;

  Memory(Snapshot snapshot) {
    bytes = Arrays.copyOf(snapshot.contents(), capacityFor(snapshot));
    size = snapshot.memoryBytes();
    dirty = new boolean[snapshot.memoryBytes() >>> PAGE_SHIFT];
  }

  /** A memory with no array yet. */
  Memory() {
    bytes = new byte[0];
    dirty = new boolean[0];
  }

  /** How much heap a new instance takes for its memory. */
  public static int capacityFor(Snapshot snapshot) {
    return (int)
        Math.min((long) snapshot.memoryBytes() + SPARE_BYTES, MAX_PAGES * (long) WASM_PAGE_BYTES);
  }

  /** Charges fuel for work that is proportional to {@code byteCount}. */
  public abstract void payForBytes(long byteCount);

  /** The size that the guest sees, in bytes. */
  public final int size() {
    return (int) size;
  }

  /** The size of the array behind it, in bytes. */
  public final int capacity() {
    return bytes.length;
  }

  /** Reads an unsigned byte. */
  public final int readByte(int address) {
    return MemoryOps.i32Load8U(address, 0, this);
  }

  /** Reads 32 bits. */
  public final int readInt(int address) {
    return MemoryOps.i32Load(address, 0, this);
  }

  /** Reads 64 bits. */
  public final long readLong(int address) {
    return MemoryOps.i64Load(address, 0, this);
  }

  /** Writes the low 8 bits of {@code value}. */
  public final void writeByte(int address, int value) {
    MemoryOps.i32Store8(address, value, 0, this);
  }

  /** Writes the low 16 bits of {@code value}. */
  public final void writeShort(int address, int value) {
    MemoryOps.i32Store16(address, value, 0, this);
  }

  /** Writes 32 bits. */
  public final void writeInt(int address, int value) {
    MemoryOps.i32Store(address, value, 0, this);
  }

  /** Writes 64 bits. */
  public final void writeLong(int address, long value) {
    MemoryOps.i64Store(address, value, 0, this);
  }

  /** Returns a read-only view of a range, which is good until the guest runs again. */
  public final ByteBuffer view(int address, int length) {
    admitRange(address, length);
    return ByteBuffer.wrap(bytes, address, length)
        .slice()
        .asReadOnlyBuffer()
        .order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Returns a view of a range for the host to fill, which is good until the guest runs again. */
  public final ByteBuffer writableView(int address, int length) {
    admitWrite(address, length);
    return ByteBuffer.wrap(bytes, address, length).slice().order(ByteOrder.LITTLE_ENDIAN);
  }

  /** Copies a range out. The caller caps {@code length} if the memory's size is too generous. */
  public final byte[] read(int address, int length) {
    admitRange(address, length);
    return Arrays.copyOfRange(bytes, address, address + length);
  }

  /** Reads a range as UTF-8. */
  public final String readString(int address, int length) {
    admitRange(address, length);
    return new String(bytes, address, length, UTF_8);
  }

  /** Measures a NUL-terminated string, looking at no more than {@code maxLength} bytes. */
  public final int stringLength(int address, int maxLength) {
    int length = 0;
    while (length < maxLength && readByte(address + length) != 0) {
      length++;
    }
    return length;
  }

  /** Copies bytes in. */
  public final void write(int address, byte[] source) {
    admitWrite(address, source.length);
    System.arraycopy(source, 0, bytes, address, source.length);
  }

  /** Checks an unsigned range against the size, and charges for it. */
  final void admitRange(int address, int length) {
    if (Integer.toUnsignedLong(address) + Integer.toUnsignedLong(length) > size) {
      throw Trap.outOfBoundsMemory();
    }
    payForBytes(length);
  }

  /** As {@link #admitRange}, and marks the range as written. */
  final void admitWrite(int address, int length) {
    admitRange(address, length);
    mark(address, length);
  }

  final void mark(int address, int length) {
    if (length > 0) {
      int lastPage = (address + length - 1) >>> PAGE_SHIFT;
      for (int page = address >>> PAGE_SHIFT; page <= lastPage; page++) {
        dirty[page] = true;
      }
    }
  }

  /** Enlarges the memory. What was preloaded is outside the cap, and is no sign of more growth. */
  final void enlarge(int newSize, long preloadedBytes, Supervisor supervisor) {

    if (newSize > bytes.length) {
      long ceiling =
          Math.min(supervisor.memoryCapBytes(), MAX_PAGES * (long) WASM_PAGE_BYTES - preloadedBytes)
              + preloadedBytes;
      int capacity = (int) Math.min(newSize + Math.max(0, newSize - preloadedBytes) / 2, ceiling);
      int oldCapacity = bytes.length;
      supervisor.reserveHeap(capacity);
      try {
        bytes = Arrays.copyOf(bytes, capacity);
      } finally {
        supervisor.releaseHeap((long) oldCapacity + capacity - bytes.length);
      }
    }
    dirty = Arrays.copyOf(dirty, newSize >>> PAGE_SHIFT);
    size = newSize;
  }

  /** How much has been written since the memory equalled its snapshot, in whole pages. */
  public final long markedBytes() {
    long[] total = {0};
    forEachMarkedRange((from, to) -> total[0] += to - from);
    return total[0];
  }

  /** Takes a range of addresses, of which the last is excluded. */
  interface RangeVisitor {
    void visit(int from, int to);
  }

  /** Visits, in order, ranges that cover every write. They are far apart, so none overlap. */
  final void forEachMarkedRange(RangeVisitor visitor) {
    boolean[] marks = dirty;
    for (int page = 0; page < marks.length; ) {
      int span = Math.min(CLEAN.length, marks.length - page);
      int clean = Arrays.mismatch(marks, page, page + span, CLEAN, 0, span);
      page += clean < 0 ? span : clean;
      if (clean >= 0) {
        int from = Math.max(0, (page << PAGE_SHIFT) - REACH_BEFORE_BYTES);
        while (page < marks.length && marks[page]) {
          page++;
        }
        visitor.visit(from, Math.min(bytes.length, (page << PAGE_SHIFT) + REACH_AFTER_BYTES));
      }
    }
  }

  /** Undoes every write and all growth since the memory last equalled {@code snapshot}. */
  final void restoreMemory(Snapshot snapshot) {
    forEachMarkedRange((from, to) -> snapshot.copyTo(bytes, from, to));
    if (size == snapshot.memoryBytes()) {
      Arrays.fill(dirty, false);
    } else {
      size = snapshot.memoryBytes();
      dirty = new boolean[snapshot.memoryBytes() >>> PAGE_SHIFT];
    }
  }

  /** Whether its array has been that of a guest that was in mid-call, and that may still be. */
  public final boolean isLentArray() {
    return isLent;
  }

  /** Takes another's array with its size and marks, and leaves it none. */
  final void takeArrayOf(Memory other, boolean isInMidCall) {
    bytes = other.bytes;
    size = other.size;
    dirty = other.dirty;
    isLent = isInMidCall || other.isLent;
    other.bytes = new byte[0];
    other.dirty = new boolean[0];
  }

  /** Copies the array out, less its trailing zeros. */
  final byte[] contents() {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    return Arrays.copyOf(bytes, end);
  }
}
