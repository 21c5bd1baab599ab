package dev.cloche.internal.storage;

import dev.cloche.spi.store.Store;
import dev.cloche.spi.support.StateReader;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Queue;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Parcel} back. It fetches a few chunks at a time, as their turn comes. */
final class ParcelReader {
  private static final int CHUNKS_A_FETCH = 64;
  private static final int HEAP_A_PIECE = 200;

  /** Bytes of the manifest itself, or else a chunk's name. */
  private record Piece(@Nullable ByteBuffer bytes, String name) {}

  /** As {@link Parcel#chunks}. */
  final Map<String, Integer> chunks = new HashMap<>();

  private final Envelopes envelopes;
  private final String context;
  private final Source source;
  private final Queue<Piece> pieces = new ArrayDeque<>();
  private Map<String, byte[]> fetched = Map.of();

  ParcelReader(Envelopes envelopes, String context, Source source, LongConsumer reserveHeap) {
    this.envelopes = envelopes;
    this.context = context;
    this.source = source;
    ByteBuffer bytes =
        envelopes.open(context, source.manifest(), Store.MAX_MANIFEST_BYTES, reserveHeap);
    var manifest = new StateReader(() -> null, reserveHeap).startingWith(bytes);
    while (bytes.hasRemaining()) {
      reserveHeap.accept(HEAP_A_PIECE);
      if (manifest.flag()) {
        String name = HexFormat.of().formatHex(manifest.bytes(Byte.MAX_VALUE));
        chunks.put(name, manifest.upTo(Store.MAX_CHUNK_BYTES));
        pieces.add(new Piece(null, name));
      } else {
        int length = manifest.upTo(bytes.remaining() - 1);
        StateReader.require(length <= bytes.remaining(), "it is cut short");
        pieces.add(new Piece(bytes.slice(bytes.position(), length), ""));
        bytes.position(bytes.position() + length);
      }
    }
  }

  /** The next piece, or null after the last. */
  @Nullable ByteBuffer next() {
    Piece piece = pieces.peek();
    if (piece == null) {
      return null;
    }
    if (piece.bytes() == null && !fetched.containsKey(piece.name())) {
      fetched =
          source
              .chunks()
              .apply(
                  pieces.stream()
                      .filter(later -> later.bytes() == null)
                      .limit(CHUNKS_A_FETCH)
                      .map(Piece::name)
                      .distinct()
                      .toList());
    }
    pieces.remove();
    if (piece.bytes() != null) {
      return piece.bytes();
    }
    byte[] chunk = fetched.get(piece.name());
    if (chunk == null) {
      throw StateReader.damaged("a part of it is missing");
    }
    return envelopes.open(context + "/" + piece.name(), chunk, Store.MAX_CHUNK_BYTES, unused -> {});
  }
}
