package dev.cloche.server.internal.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the answer to a request that has an idempotency key. It is kept before the answer ends.
 */
final class Recording {
  private static final int MAX_BYTES = 1 << 20;

  /** Keeps an answer, whose body is null if it was too large. It never fails. */
  interface Keeper {
    CompletableFuture<?> keep(int status, @Nullable String type, byte @Nullable [] body);
  }

  private final ByteArrayOutputStream copy = new ByteArrayOutputStream();
  private final Keeper keeper;

  Recording(Keeper keeper) {
    this.keeper = keeper;
  }

  void add(byte[] part) {
    copy.write(part, 0, Math.min(part.length, room()));
  }

  /** Returns the rest of the body again, once the answer has been kept. */
  CompletableFuture<InputStream> finish(int status, @Nullable String type, InputStream rest) {
    byte[] start;
    try {
      start = rest.readNBytes(room());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    add(start);
    return keeper
        .keep(status, type, room() == 0 ? null : copy.toByteArray())
        .thenApply(kept -> new SequenceInputStream(new ByteArrayInputStream(start), rest));
  }

  /** Has a retry told that the answer was begun, and is lost. */
  @SuppressWarnings("FutureReturnValueIgnored") // It never fails, and no client waits for it.
  void breakOff(int status) {
    keeper.keep(status, null, null);
  }

  private int room() {
    return MAX_BYTES + 1 - copy.size();
  }
}
