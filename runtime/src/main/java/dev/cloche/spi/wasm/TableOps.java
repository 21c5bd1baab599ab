package dev.cloche.spi.wasm;

import java.util.Arrays;

/** Table instructions. */
public final class TableOps {
  private TableOps() {}

  /** Finds the target of a {@code call_indirect}. */
  public static int callee(int index, int table, Instance instance) {
    int[] entries = instance.tables.forReading(table);
    if (index < 0 || index >= entries.length) {
      throw new Trap("undefined element");
    }
    return entries[index];
  }

  /** The trap for a callee that is none of the functions of the expected type. */
  public static Trap badCallee(int reference) {
    return new Trap(reference == 0 ? "uninitialized element" : "indirect call type mismatch");
  }

  public static int tableGet(int index, int table, Instance instance) {
    int[] entries = instance.tables.forReading(table);
    checkRange(index, 1, entries.length);
    return entries[index];
  }

  public static void tableSet(int index, int reference, int table, Instance instance) {
    writable(table, index, 1, instance)[index] = reference;
  }

  public static int tableSize(int table, Instance instance) {
    return instance.tables.forReading(table).length;
  }

  public static int tableGrow(int reference, int count, int table, Instance instance) {
    int oldSize = tableSize(table, instance);
    long newSize = oldSize + Integer.toUnsignedLong(count);
    long extraBytes = (newSize - oldSize) * Integer.BYTES;
    if (newSize > instance.image().layout().maxTableSizes().get(table)
        || !instance.mayGrow(extraBytes)) {
      return -1;
    }
    instance.payForBytes(newSize * Integer.BYTES);
    instance.reserveSideHeap(2 * extraBytes);
    instance.tables.resize(table, (int) newSize);
    Arrays.fill(instance.tables.forWriting(table), oldSize, (int) newSize, reference);
    return oldSize;
  }

  public static void tableFill(int to, int reference, int count, int table, Instance instance) {
    Arrays.fill(writable(table, to, count, instance), to, to + count, reference);
  }

  public static void tableCopy(
      int to, int from, int count, int toTable, int fromTable, Instance instance) {
    checkRange(from, count, tableSize(fromTable, instance));
    int[] target = writable(toTable, to, count, instance);
    System.arraycopy(instance.tables.forReading(fromTable), from, target, to, count);
  }

  public static void tableInit(
      int to, int from, int count, int segment, int table, Instance instance) {
    int[] elements = instance.image().layout().elementSegments().get(segment);
    boolean dropped = instance.droppedSegments.get(dropIndex(segment, instance));
    checkRange(from, count, dropped ? 0 : elements.length);
    System.arraycopy(elements, from, writable(table, to, count, instance), to, count);
  }

  public static void elemDrop(int segment, Instance instance) {
    instance.droppedSegments.set(dropIndex(segment, instance));
  }

  private static int dropIndex(int segment, Instance instance) {
    return instance.image().layout().dataSegments().size() + segment;
  }

  private static int[] writable(int table, int from, int count, Instance instance) {
    checkRange(from, count, tableSize(table, instance));
    instance.payForBytes((long) count * Integer.BYTES);
    return instance.tables.forWriting(table);
  }

  private static void checkRange(int from, int count, int size) {
    if (Integer.toUnsignedLong(from) + Integer.toUnsignedLong(count) > size) {
      throw Trap.outOfBoundsTable();
    }
  }
}
