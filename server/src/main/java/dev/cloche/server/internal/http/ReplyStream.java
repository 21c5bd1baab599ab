package dev.cloche.server.internal.http;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.function.Consumer;

/**
 * A reply's body, for a thread that may block. Nothing is sent until there is a whole piece, so
 * that an early failure can still be a refusal.
 */
final class ReplyStream extends OutputStream {
  private final Reply reply;
  private final Consumer<Reply> headers;
  private final ByteArrayOutputStream unsent = new ByteArrayOutputStream();
  private boolean hasBegun;

  ReplyStream(Reply reply, Consumer<Reply> headers) {
    this.reply = reply;
    this.headers = headers;
  }

  @Override
  public void write(byte[] bytes, int from, int length) {
    if (unsent.size() >= Reply.PIECE_BYTES) {
      reply.writeAndWait(takeUnsent());
    }
    unsent.write(bytes, from, length);
  }

  @Override
  public void write(int one) {
    write(new byte[] {(byte) one}, 0, 1);
  }

  void end() {
    reply.end(new ByteArrayInputStream(takeUnsent()));
  }

  private byte[] takeUnsent() {
    if (!hasBegun) {
      hasBegun = true;
      headers.accept(reply);
    }
    byte[] piece = unsent.toByteArray();
    unsent.reset();
    return piece;
  }
}
