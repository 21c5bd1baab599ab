package dev.cloche.server.internal.http;

import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Units;
import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;
import java.util.function.LongConsumer;
import org.eclipse.jetty.io.Content;

/** Reads a request's body as it comes, and holds no thread between its pieces. */
final class Body implements Runnable {
  /** The bytes, their text, and the copies that a job makes of it. */
  private static final int HEAP_PER_BYTE = 6;

  private final Content.Source source;
  private final Client client;
  private final int maxBytes;
  private final LongConsumer hold;
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream(0);
  private final CompletableFuture<byte[]> whole = new CompletableFuture<>();

  private Body(Content.Source source, Client client, int maxBytes, LongConsumer hold) {
    this.source = source;
    this.client = client;
    this.maxBytes = maxBytes;
    this.hold = hold;
  }

  /**
   * Heap is reserved as bytes come, so that a length alone holds none. It fails with a {@link
   * Problem}.
   */
  static CompletableFuture<byte[]> read(
      Content.Source source, Client client, int maxBytes, LongConsumer hold) {
    var body = new Body(source, client, maxBytes, hold);
    body.checkSize(source.getLength());
    client.startTurn(() -> source.fail(new TimeoutException()));
    body.run();
    return body.whole;
  }

  static Problem problemOf(Throwable failure) {
    return failure instanceof TimeoutException
        ? new Problem(408, "The body came too slowly.")
        : new Problem(400, "The body was cut short.");
  }

  @Override
  public void run() {
    try {
      for (Content.Chunk chunk = source.read(); chunk != null; chunk = source.read()) {
        if (take(chunk)) {
          client.endTurn();
          whole.complete(bytes.toByteArray());
          return;
        }
      }
      source.demand(this);
    } catch (RuntimeException | Error e) {
      client.endTurn();
      whole.completeExceptionally(e);
    }
  }

  /** Returns whether it was the last. */
  private boolean take(Content.Chunk chunk) {
    try {
      if (Content.Chunk.isFailure(chunk)) {
        throw problemOf(chunk.getFailure());
      }
      byte[] piece = new byte[chunk.remaining()];
      checkSize((long) bytes.size() + piece.length);
      hold.accept((long) HEAP_PER_BYTE * piece.length);
      chunk.getByteBuffer().get(piece);
      bytes.writeBytes(piece);
      client.credit(piece.length);
      return chunk.isLast();
    } finally {
      chunk.release();
    }
  }

  private void checkSize(long size) {
    if (size > maxBytes) {
      throw new Problem(413, "The body is larger than " + Units.bytes(maxBytes) + ".");
    }
  }
}
