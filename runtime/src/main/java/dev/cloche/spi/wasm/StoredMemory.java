package dev.cloche.spi.wasm;

import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.StateWriter;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The stored forms of a delta and of a snapshot. What is read can only be a state that a hostile
 * guest could be in: it fits its image, and links only modules that the image has.
 */
public final class StoredMemory {
  /**
   * The lines of each such part of the memory are a piece, so a change costs only its own pieces.
   */
  private static final int WINDOW_BYTES = 64 << 10;

  private static final int MAX_PAGES = Integer.MAX_VALUE / Memory.WASM_PAGE_BYTES;
  private static final int MAX_LINES = Integer.MAX_VALUE / Delta.LINE_BYTES;

  private StoredMemory() {}

  /** Writes each line as its difference from the snapshot's, which is mostly zeros. */
  public static void write(Delta delta, Image image, StateWriter out) {
    out.number(delta.memoryBytes / Memory.WASM_PAGE_BYTES);
    StoredRegisters.write(delta.registers, image.snapshot().registers(), out);
    out.number(countPieces(delta.runs));
    out.number(delta.contents.length);
    byte[] changed = new byte[0];
    int window = -1;
    int last = 0;
    for (int run = 0, offset = 0; run < delta.runs.length; run += 2) {
      for (int at = delta.runs[run], end = at + delta.runs[run + 1]; at < end; at = last) {
        boolean isFirst = at / WINDOW_BYTES != window;
        if (isFirst) {
          out.cut();
        }
        window = at / WINDOW_BYTES;
        int length = Math.min(end - at, WINDOW_BYTES - at % WINDOW_BYTES);
        out.number(isFirst ? at / Delta.LINE_BYTES * 2 + 1 : (at - last) / Delta.LINE_BYTES * 2);
        out.number(length / Delta.LINE_BYTES);
        changed = length <= changed.length ? changed : new byte[length];
        System.arraycopy(delta.contents, offset, changed, 0, length);
        toggle(changed, 0, length, image.snapshot(), at);
        out.raw(changed, 0, length);
        offset += length;
        last = at + length;
      }
    }
    out.cut();
  }

  /** Reads a delta, and finds its side modules by number. */
  public static Delta readDelta(
      StateReader in, Image image, IntFunction<@Nullable SideModule> modules) {
    int memoryBytes = readSize(in, image);
    Registers registers = StoredRegisters.read(in, image, modules);
    int[] runs = new int[2 * in.count(memoryBytes / Delta.LINE_BYTES, 2 * Integer.BYTES)];
    byte[] contents = new byte[in.count(memoryBytes, 1)];
    int offset = 0;
    for (int run = 0, last = 0; run < runs.length; run += 2) {
      int place = in.upTo(2 * MAX_LINES);
      long at = (place % 2 == 1 ? 0 : last) + (long) (place / 2) * Delta.LINE_BYTES;
      int length = in.upTo((contents.length - offset) / Delta.LINE_BYTES) * Delta.LINE_BYTES;
      StateReader.require(
          at >= last && length > 0 && at + length <= memoryBytes, "it writes outside its memory");
      in.raw(contents, offset, length);
      toggle(contents, offset, length, image.snapshot(), (int) at);
      runs[run] = (int) at;
      runs[run + 1] = length;
      offset += length;
      last = (int) at + length;
    }
    return new Delta(image, memoryBytes, registers, runs, contents);
  }

  /** Writes the state that an image's calls start from. */
  public static void writeStart(Image image, StateWriter out) {
    out.number(image.snapshot().memoryBytes() / Memory.WASM_PAGE_BYTES);
    StoredRegisters.write(image.snapshot().registers(), null, out);
    out.bytes(image.snapshot().contents());
    out.number(image.preloadedBytes());
  }

  /** Returns an image's module, starting from the state that is read. */
  public static Image readStart(
      StateReader in, Image image, IntFunction<@Nullable SideModule> modules) {
    int memoryBytes =
        in.upTo(Math.min(MAX_PAGES, image.layout().maxMemoryPages())) * Memory.WASM_PAGE_BYTES;
    Registers registers = StoredRegisters.read(in, image, modules);
    return image.startingFrom(
        new Snapshot(memoryBytes, in.bytes(memoryBytes), registers), in.upTo(memoryBytes));
  }

  private static int readSize(StateReader in, Image image) {
    int bytes =
        in.upTo(Math.min(MAX_PAGES, image.layout().maxMemoryPages())) * Memory.WASM_PAGE_BYTES;
    StateReader.require(
        bytes >= image.snapshot().memoryBytes(), "its memory is smaller than its image's");
    return bytes;
  }

  private static int countPieces(int[] runs) {
    int count = 0;
    for (int run = 0; run < runs.length; run += 2) {
      count += (runs[run] + runs[run + 1] - 1) / WINDOW_BYTES - runs[run] / WINDOW_BYTES + 1;
    }
    return count;
  }

  private static void toggle(byte[] bytes, int offset, int length, Snapshot snapshot, int address) {
    byte[] original = snapshot.contents();
    int shared = Math.min(length, original.length - address);
    for (int i = 0; i < shared; i++) {
      bytes[offset + i] ^= original[address + i];
    }
  }
}
