package dev.cloche.spi.wasm;

import java.util.Arrays;
import java.util.function.LongConsumer;

/**
 * How an instance differs from its image's snapshot. It is all that a parked guest keeps.
 * Immutable.
 */
public final class Delta {
  /** Shorter runs would cost more to locate and to copy than they save. */
  static final int LINE_BYTES = 32;

  /** The objects around the arrays. */
  private static final int OVERHEAD_BYTES = 320;

  final int memoryBytes;
  final Registers registers;

  /** The address and then the length of each run of changed lines. */
  final int[] runs;

  final byte[] contents;

  private final long heapBytes;
  private final long footprintBytes;

  Delta(Image image, int memoryBytes, Registers registers, int[] runs, byte[] contents) {
    this.memoryBytes = memoryBytes;
    this.registers = registers;
    this.runs = runs;
    this.contents = contents;
    heapBytes = heapBytesOf(image, registers, runs, contents.length);
    footprintBytes =
        memoryBytes
            + registers.footprintBytes()
            + ExceptionStore.of(registers.exceptions()).bytes()
            - image.preloadedBytes();
  }

  private static long heapBytesOf(Image image, Registers registers, int[] runs, int contentBytes) {
    return OVERHEAD_BYTES
        + (long) Integer.BYTES * runs.length
        + contentBytes
        + registers.heapBytesBeyond(image.snapshot().registers());
  }

  /** Finds the runs first, so that {@code reserveHeap} can refuse before they are copied. */
  static Delta of(Instance instance, Registers registers, int deadBelow, LongConsumer reserveHeap) {
    var finder = new RunFinder(instance, deadBelow);
    instance.forEachMarkedRange(finder);
    int[] runs = Arrays.copyOf(finder.runs, finder.count);
    reserveHeap.accept(heapBytesOf(instance.image(), registers, runs, finder.totalBytes));
    byte[] contents = new byte[finder.totalBytes];
    for (int run = 0, offset = 0; run < runs.length; offset += runs[run + 1], run += 2) {
      System.arraycopy(instance.bytes, runs[run], contents, offset, runs[run + 1]);
    }
    return new Delta(instance.image(), instance.size(), registers, runs, contents);
  }

  /** The heap that it takes, which is what its maker was asked to reserve. */
  public long heapBytes() {
    return heapBytes;
  }

  /** What a guest in this state counts against its memory cap. */
  public long footprintBytes() {
    return footprintBytes;
  }

  void writeTo(Memory memory) {
    for (int run = 0, offset = 0; run < runs.length; offset += runs[run + 1], run += 2) {
      memory.mark(runs[run], runs[run + 1]);
      System.arraycopy(contents, offset, memory.bytes, runs[run], runs[run + 1]);
    }
  }

  /** Compares what has been written with the snapshot. */
  private static final class RunFinder implements Memory.RangeVisitor {

    /** Past this, close runs are joined, so that no guest makes the list large. */
    private static final int MANY_RUNS = 1 << 16;

    private static final int CLOSE_BYTES = 1024;

    int[] runs = new int[512];
    int count;
    int totalBytes;

    private final Instance instance;
    private final Snapshot snapshot;

    // The C stack below its pointer holds nothing between calls.
    private final int deadFrom;
    private final int deadTo;

    RunFinder(Instance instance, int deadBelow) {
      this.instance = instance;
      snapshot = instance.image().snapshot();
      deadFrom = (instance.image().layout().stackLow() + LINE_BYTES - 1) & -LINE_BYTES;
      deadTo = Math.max(deadFrom, deadBelow & -LINE_BYTES);
    }

    @Override
    public void visit(int from, int markedTo) {
      int to = Math.min(markedTo, instance.size());
      compare(from, Math.min(to, deadFrom));
      compare(Math.max(from, deadTo), to);
    }

    private void compare(int from, int to) {
      for (int at = from;
          at < to && (at = snapshot.firstDifference(instance.bytes, at, to)) < to; ) {
        add(at & -LINE_BYTES);
        at = (at & -LINE_BYTES) + LINE_BYTES;
      }
    }

    private void add(int line) {
      int gap = count == 0 ? Integer.MAX_VALUE : line - runs[count - 2] - runs[count - 1];
      if (gap <= (count > 2 * MANY_RUNS ? CLOSE_BYTES : 0)) {
        runs[count - 1] += gap + LINE_BYTES;
        totalBytes += gap + LINE_BYTES;
        return;
      }
      if (count == runs.length) {
        runs = Arrays.copyOf(runs, 2 * count);
      }
      runs[count++] = line;
      runs[count++] = LINE_BYTES;
      totalBytes += LINE_BYTES;
    }
  }
}
