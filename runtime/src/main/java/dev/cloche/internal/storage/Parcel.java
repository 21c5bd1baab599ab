package dev.cloche.internal.storage;

import dev.cloche.InvalidStateException;
import dev.cloche.spi.store.Entry;
import dev.cloche.spi.store.Store;
import dev.cloche.spi.support.StateWriter;
import dev.cloche.spi.support.Units;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Something that has been written: a manifest, and those of its chunks that are new.
 *
 * @param chunks the sealed size of every chunk that it names
 */
@SuppressWarnings("ArrayRecordComponent")
public record Parcel(byte[] manifest, Map<String, Integer> chunks, Map<String, byte[]> added) {
  /** A shorter piece stays in the manifest. */
  private static final int MIN_CHUNK_BYTES = 1024;

  /**
   * Writes something.
   *
   * @param stored the chunks that the store has already, as {@link #chunks} gives them
   * @param isSmall whether all of it is to be in the manifest, which takes one read
   */
  static Parcel of(
      Envelopes envelopes,
      String context,
      Map<String, Integer> stored,
      boolean isSmall,
      Consumer<StateWriter> contents) {
    Map<String, Integer> chunks = new HashMap<>();
    Map<String, byte[]> added = new HashMap<>();
    var bytes = new ByteArrayOutputStream();
    var manifest =
        new StateWriter(piece -> bytes.write(piece.array(), piece.arrayOffset(), piece.limit()));
    var out =
        new StateWriter(
            piece -> {
              if (manifest.flag(!isSmall && piece.limit() >= MIN_CHUNK_BYTES)) {
                byte[] digest = envelopes.current().nameOf(piece);
                int size =
                    chunks.computeIfAbsent(
                        HexFormat.of().formatHex(digest),
                        name -> {
                          if (stored.containsKey(name)) {
                            return stored.get(name);
                          }
                          return added.computeIfAbsent(
                                  name, unused -> envelopes.close(context + "/" + name, piece))
                              .length;
                        });
                manifest.bytes(digest);
                manifest.number(size);
              } else {
                manifest.number(piece.limit());
                manifest.raw(piece.array(), piece.arrayOffset(), piece.limit());
              }
            });
    contents.accept(out);
    out.cut();
    manifest.cut();
    if (bytes.size() > Store.MAX_MANIFEST_BYTES / 2) {
      throw new InvalidStateException(
          "the state is too large to store: it has over "
              + Units.bytes(Store.MAX_MANIFEST_BYTES / 2)
              + " in small scattered pieces");
    }
    return new Parcel(
        envelopes.close(context, ByteBuffer.wrap(bytes.toByteArray())), chunks, added);
  }

  /** How a store is to have it, in place of what had these chunks. */
  public Store.Change replacing(Map<String, Integer> stored, String image) {
    long bytes = manifest.length + chunks.values().stream().mapToLong(size -> size).sum();
    var state = new Entry.State(image, (bytes + Store.UNIT_BYTES - 1) / Store.UNIT_BYTES, manifest);
    return new Store.Change(
        state,
        added,
        stored.keySet().stream()
            .filter(name -> !chunks.containsKey(name))
            .collect(Collectors.toSet()));
  }
}
