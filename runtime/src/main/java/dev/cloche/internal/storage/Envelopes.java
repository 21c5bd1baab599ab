package dev.cloche.internal.storage;

import dev.cloche.InvalidStateException;
import dev.cloche.spi.support.StateReader;
import dev.cloche.spi.support.Units;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.function.LongConsumer;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Compresses and seals a manifest or a chunk. Its header has the format's version in a byte, and
 * then the key's id and the uncompressed length in four each.
 *
 * @param seals the first is for writing, and all are for reading
 */
public record Envelopes(List<Seal> seals) {
  /** The version of all that is stored: this envelope, manifests, and the state in them. */
  static final int FORMAT = 1;

  private static final int HEADER_BYTES = 9;

  /** Making one takes as long as compressing a small session. */
  private static final Queue<Deflater> IDLE = new ArrayBlockingQueue<>(8);

  Seal current() {
    return seals.get(0);
  }

  /** The context says whose the bytes are, and what. */
  byte[] close(String context, ByteBuffer bytes) {
    byte[] header =
        ByteBuffer.allocate(HEADER_BYTES)
            .put((byte) FORMAT)
            .putInt(current().id)
            .putInt(bytes.remaining())
            .array();
    return current().close(header, context, deflate(bytes));
  }

  ByteBuffer open(String context, byte[] envelope, int maxBytes, LongConsumer reserveHeap) {
    StateReader.require(envelope.length > HEADER_BYTES && envelope[0] != 0, "it is cut short");
    var header = ByteBuffer.wrap(envelope);
    int format = Byte.toUnsignedInt(header.get());
    if (format > FORMAT) {
      throw new InvalidStateException(
          "the stored state has format "
              + format
              + ", but this release reads up to format "
              + FORMAT
              + ": upgrade Cloche");
    }
    int keyId = header.getInt();
    int length = header.getInt();
    if (envelope.length > maxBytes || Integer.compareUnsigned(length, maxBytes) > 0) {
      throw new InvalidStateException(
          "the stored state is too large: a part of it has over " + Units.bytes(maxBytes));
    }
    ByteBuffer deflated =
        sealOf(keyId)
            .open(HEADER_BYTES, context, envelope)
            .orElseThrow(
                () ->
                    StateReader.damaged(
                        "it has been altered or cut short, or is another tenant's"));
    reserveHeap.accept(length);
    return inflate(deflated, length);
  }

  private Seal sealOf(int keyId) {
    return seals.stream()
        .filter(seal -> seal.id == keyId)
        .findAny()
        .orElseThrow(
            () ->
                new InvalidStateException(
                    keyId == 0
                        ? "the stored state is not encrypted, and the sandbox's keys do not accept that"
                        : "the stored state is encrypted with a key that the sandbox does not have"));
  }

  private static byte[] deflate(ByteBuffer bytes) {
    Deflater deflater =
        Objects.requireNonNullElseGet(IDLE.poll(), () -> new Deflater(Deflater.BEST_SPEED, true));
    byte[] deflated = new byte[bytes.remaining() + bytes.remaining() / 1000 + 64];
    deflater.setInput(bytes.duplicate());
    deflater.finish();
    int length = deflater.deflate(deflated);
    deflater.reset();
    if (!IDLE.offer(deflater)) {
      deflater.end();
    }
    return Arrays.copyOf(deflated, length);
  }

  private static ByteBuffer inflate(ByteBuffer deflated, int length) {
    var inflater = new Inflater(true);
    try {
      byte[] bytes = new byte[length];
      inflater.setInput(deflated);
      StateReader.require(inflater.inflate(bytes) == length, "it is shorter than it says");
      return ByteBuffer.wrap(bytes);
    } catch (DataFormatException e) {
      throw StateReader.damaged("it cannot be decompressed");
    } finally {
      inflater.end();
    }
  }
}
