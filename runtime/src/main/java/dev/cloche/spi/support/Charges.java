package dev.cloche.spi.support;

import dev.cloche.MemoryHold;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongFunction;

/** The memory that one exchange's bodies take from a tenant's share, until it is closed. */
public final class Charges implements AutoCloseable {
  private static final int PIECE_BYTES = 64 * 1024;

  /** The pieces and the whole, then its base64 as bytes and as text. */
  private static final int HEAP_PER_BODY_BYTE = 5;

  private final LongFunction<MemoryHold> memory;
  private final List<MemoryHold> holds = new ArrayList<>();

  /** Takes what reserves memory, and throws if there is none. */
  public Charges(LongFunction<MemoryHold> memory) {
    this.memory = memory;
  }

  /** Pays for bytes that are held as they are. */
  public void add(long bytes) {
    holds.add(memory.apply(bytes));
  }

  /** Reads at most so many bytes, and pays as they come, so that a length alone costs nothing. */
  public byte[] read(InputStream in, int maxBytes) throws IOException {
    var body = new ByteArrayOutputStream();
    byte[] piece;
    do {
      piece = in.readNBytes(Math.min(PIECE_BYTES, maxBytes - body.size()));
      add((long) HEAP_PER_BODY_BYTE * piece.length);
      body.writeBytes(piece);
    } while (piece.length == PIECE_BYTES);
    return body.toByteArray();
  }

  @Override
  public void close() {
    holds.forEach(MemoryHold::close);
    holds.clear();
  }
}
