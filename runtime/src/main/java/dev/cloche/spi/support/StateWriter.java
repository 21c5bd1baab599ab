package dev.cloche.spi.support;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.util.Collection;
import java.util.function.Consumer;

/**
 * Writes state that outlives this JVM, for a {@link StateReader}. It hands its bytes on in pieces.
 * A part that is written between two {@linkplain #cut cuts} makes the same pieces whatever comes
 * before it, so a store need not write it again until it changes.
 */
public final class StateWriter {
  /** No piece is longer. */
  public static final int MAX_PIECE_BYTES = 96 << 10;

  /** Shorter contents are not worth pieces of their own. */
  private static final int LONG_BYTES = 4 << 10;

  private final Consumer<ByteBuffer> pieces;
  private ByteBuffer piece = ByteBuffer.allocate(LONG_BYTES);

  /** Takes what is given each piece, which it must not keep. */
  public StateWriter(Consumer<ByteBuffer> pieces) {
    this.pieces = pieces;
  }

  /** Writes any number, in seven bits a byte. */
  public void number(long number) {
    long rest = number;
    for (; (rest & -0x80L) != 0; rest >>>= 7) {
      room().put((byte) (rest | 0x80));
    }
    room().put((byte) rest);
  }

  /** Writes a flag, and returns it. */
  @CanIgnoreReturnValue
  public boolean flag(boolean flag) {
    number(flag ? 1 : 0);
    return flag;
  }

  /** Writes text, lone surrogates included. */
  public void text(String text) {
    number(text.length());
    text.chars().forEach(this::number);
  }

  /** Writes a count, and then each item. */
  public <T> void list(Collection<T> items, Consumer<T> writer) {
    number(items.size());
    items.forEach(writer);
  }

  /** Writes bytes, after their length. */
  public void bytes(byte[] bytes) {
    number(bytes.length);
    if (bytes.length >= LONG_BYTES) {
      cut();
    }
    raw(bytes, 0, bytes.length);
    if (bytes.length >= LONG_BYTES) {
      cut();
    }
  }

  /** Writes bytes whose length the reader will know. */
  public void raw(byte[] bytes, int offset, int length) {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, room().remaining());
      piece.put(bytes, offset + done, count);
      done += count;
    }
  }

  /** Ends the piece. The last one must be ended too. */
  public void cut() {
    if (piece.position() > 0) {
      pieces.accept(piece.flip());
      piece.clear();
    }
  }

  private ByteBuffer room() {
    if (piece.position() == MAX_PIECE_BYTES) {
      cut();
    } else if (!piece.hasRemaining()) {
      piece =
          ByteBuffer.allocate(Math.min(4 * piece.capacity(), MAX_PIECE_BYTES)).put(piece.flip());
    }
    return piece;
  }
}
