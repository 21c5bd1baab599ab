package dev.cloche.spi.wasm;

import java.util.Arrays;
import java.util.List;

/** A guest's tables. Each is shared with the snapshot until its first write. */
final class Tables {
  private final int[][] tables;
  private final boolean[] owned;
  private long bytes;

  Tables(int count) {
    tables = new int[count][];
    owned = new boolean[count];
  }

  static long bytesOf(List<int[]> tables) {
    long entries = 0;
    for (int[] table : tables) {
      entries += table.length;
    }
    return entries * Integer.BYTES;
  }

  long bytes() {
    return bytes;
  }

  int[] forReading(int table) {
    return tables[table];
  }

  int[] forWriting(int table) {
    if (!owned[table]) {
      resize(table, tables[table].length);
    }
    return tables[table];
  }

  void resize(int table, int size) {
    bytes += (size - (long) tables[table].length) * Integer.BYTES;
    tables[table] = Arrays.copyOf(tables[table], size);
    owned[table] = true;
  }

  /** Returns the tables as they are now, and leaves those arrays alone from here on. */
  List<int[]> share() {
    Arrays.fill(owned, false);
    return List.of(tables);
  }

  void restore(List<int[]> shared) {
    shared.toArray(tables);
    Arrays.fill(owned, false);
    bytes = bytesOf(shared);
  }
}
