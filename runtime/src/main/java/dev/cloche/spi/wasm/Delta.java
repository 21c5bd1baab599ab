package dev.cloche.spi.wasm;

import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.LongConsumer;

/**
 * How an instance differs from its image's snapshot. It is all that a parked guest keeps.
 * Immutable.
 */
public final class Delta {
  /** The unit of comparison. Shorter lines would cost more to locate than they save. */
  private static final int LINE_BYTES = 16;

  /** The objects around the arrays. */
  private static final int OVERHEAD_BYTES = 320;

  final int memoryBytes;
  final Registers registers;

  /** The address and then the length of each run of changed lines. */
  private final int[] runs;

  private final byte[] contents;

  private Delta(int memoryBytes, Registers registers, int[] runs, byte[] contents) {
    this.memoryBytes = memoryBytes;
    this.registers = registers;
    this.runs = runs;
    this.contents = contents;
  }

  /** Measures first, so that {@code reserveHeap} can refuse before anything is allocated. */
  static Delta of(Instance instance, Registers registers, LongConsumer reserveHeap) {
    int[] totals = new int[2];
    forEachRun(
        instance,
        (from, to) -> {
          totals[0] += 2;
          totals[1] += to - from;
        });
    reserveHeap.accept(heapBytes(totals[0], totals[1]));
    var runs = IntBuffer.allocate(totals[0]);
    var contents = ByteBuffer.allocate(totals[1]);
    forEachRun(
        instance,
        (from, to) -> {
          runs.put(from).put(to - from);
          contents.put(instance.bytes, from, to - from);
        });
    return new Delta(instance.size(), registers, runs.array(), contents.array());
  }

  /** The heap that it takes, which is what its maker was asked to reserve. */
  public long heapBytes() {
    return heapBytes(runs.length, contents.length);
  }

  /** What a guest in this state counts against its memory cap. */
  public long footprintBytes() {
    return memoryBytes + Tables.bytesOf(registers.tables());
  }

  void writeTo(Memory memory) {
    for (int run = 0, offset = 0; run < runs.length; offset += runs[run + 1], run += 2) {
      memory.mark(runs[run], runs[run + 1]);
      System.arraycopy(contents, offset, memory.bytes, runs[run], runs[run + 1]);
    }
  }

  private static long heapBytes(int runInts, int contentBytes) {
    return OVERHEAD_BYTES + (long) Integer.BYTES * runInts + contentBytes;
  }

  /** Leaves out the C stack below its pointer, which holds nothing between calls. */
  private static void forEachRun(Instance instance, Memory.RangeVisitor visitor) {
    int deadFrom = (instance.image().layout().stackLow() + LINE_BYTES - 1) & -LINE_BYTES;
    int deadTo = Math.max(deadFrom, instance.stackPointer & -LINE_BYTES);
    instance.forEachMarkedRange(
        (markedFrom, markedTo) -> {
          int from = markedFrom & -LINE_BYTES;
          int to = Math.min(markedTo, instance.size());
          forEachRun(instance, from, Math.min(to, deadFrom), visitor);
          forEachRun(instance, Math.max(from, deadTo), to, visitor);
        });
  }

  private static void forEachRun(Instance instance, int from, int to, Memory.RangeVisitor visitor) {
    Snapshot snapshot = instance.image().snapshot();
    for (int line = from; line < to; line += LINE_BYTES) {
      int start = line;
      while (line < to && differs(instance.bytes, snapshot, line)) {
        line += LINE_BYTES;
      }
      if (line > start) {
        visitor.visit(start, line);
      }
    }
  }

  private static boolean differs(byte[] memory, Snapshot snapshot, int line) {
    return (long) MemoryOps.LONG.get(memory, line) != snapshot.longAt(line)
        || (long) MemoryOps.LONG.get(memory, line + Long.BYTES)
            != snapshot.longAt(line + Long.BYTES);
  }
}
