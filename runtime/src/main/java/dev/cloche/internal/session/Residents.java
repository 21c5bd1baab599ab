package dev.cloche.internal.session;

import dev.cloche.internal.storage.StateCodec;
import dev.cloche.spi.store.Entry;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The stored guests that have been used lately, so that a large one is not read again for each
 * call. A resident is of use only while the store has the very same manifest.
 */
final class Residents {
  private static final long MAX_BYTES = Runtime.getRuntime().maxMemory() / 8;
  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(30);
  private static final int HEAP_A_CHUNK = 160;

  @SuppressWarnings("ArrayRecordComponent")
  private record Resident(byte[] manifest, StateCodec.Read read, long usedNanos) {
    long heapBytes() {
      return manifest.length
          + read.state().heapBytes()
          + (long) HEAP_A_CHUNK * read.chunks().size();
    }
  }

  /** The least recently used first. */
  private final Map<String, Resident> byId = new LinkedHashMap<>();

  private long bytes;

  synchronized StateCodec.@Nullable Read find(Entry entry) {
    Resident resident = byId.get(entry.id());
    return resident != null && Arrays.equals(resident.manifest(), entry.state().manifest())
        ? resident.read()
        : null;
  }

  synchronized void put(Entry entry, StateCodec.Read read) {
    remove(entry.id());
    var resident = new Resident(entry.state().manifest(), read, System.nanoTime());
    if (resident.heapBytes() <= MAX_BYTES) {
      byId.put(entry.id(), resident);
      bytes += resident.heapBytes();
      trim();
    }
  }

  synchronized void remove(String id) {
    Resident resident = byId.remove(id);
    bytes -= resident == null ? 0 : resident.heapBytes();
  }

  /** Drops those that are idle, or for which there is no room. */
  synchronized void trim() {
    for (Iterator<Resident> oldest = byId.values().iterator(); oldest.hasNext(); oldest.remove()) {
      Resident resident = oldest.next();
      if (bytes <= MAX_BYTES && System.nanoTime() - resident.usedNanos() < IDLE_NANOS) {
        return;
      }
      bytes -= resident.heapBytes();
    }
  }
}
