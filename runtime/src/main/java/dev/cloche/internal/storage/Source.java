package dev.cloche.internal.storage;

import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Where a {@link Parcel} is read from. */
@SuppressWarnings("ArrayRecordComponent")
public record Source(byte[] manifest, Function<List<String>, Map<String, byte[]>> chunks) {
  public static Source of(Store store, Entry entry) {
    return new Source(entry.state().manifest(), names -> store.chunks(entry.id(), names));
  }
}
