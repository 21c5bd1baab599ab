package dev.cloche.spi.support;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.cloche.InvalidStateException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads what a {@link StateWriter} wrote. The bytes are hostile: each method throws {@link
 * InvalidStateException} if they are not what it expects, and reserves heap before it takes any.
 */
public final class StateReader {
  private static final int HEAP_AN_ITEM = 48;

  private final Supplier<@Nullable ByteBuffer> pieces;
  private final LongConsumer reserveHeap;
  private ByteBuffer piece = ByteBuffer.allocate(0);

  /** Takes what gives the next piece, or null after the last. */
  public StateReader(Supplier<@Nullable ByteBuffer> pieces, LongConsumer reserveHeap) {
    this.pieces = pieces;
    this.reserveHeap = reserveHeap;
  }

  /**
   * Refuses the state unless something holds. The fault completes "the stored state is damaged: ".
   */
  public static void require(boolean holds, String fault) {
    if (!holds) {
      throw damaged(fault);
    }
  }

  /** The refusal of state that has a fault. */
  public static InvalidStateException damaged(String fault) {
    return new InvalidStateException("the stored state is damaged: " + fault);
  }

  /** Has this piece read first. */
  @CanIgnoreReturnValue
  public StateReader startingWith(ByteBuffer first) {
    piece = first;
    return this;
  }

  /** Reads any number. */
  public long number() {
    long number = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      byte next = unread().get();
      number |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return number;
      }
    }
    throw damaged("a number does not end");
  }

  /** Reads a number from 0 to {@code max}. */
  public int upTo(int max) {
    long number = number();
    require(number >= 0 && number <= max, "a number is out of range");
    return (int) number;
  }

  /** Reads how many things follow, and reserves heap for each. */
  public int count(int max, int heapBytesEach) {
    int count = upTo(max);
    reserveHeap.accept((long) count * heapBytesEach);
    return count;
  }

  /** Reads a flag. */
  public boolean flag() {
    return upTo(1) == 1;
  }

  /** Reads text. */
  public String text() {
    char[] text = new char[count(1 << 29, 2 * Character.BYTES)];
    for (int i = 0; i < text.length; i++) {
      text[i] = (char) upTo(Character.MAX_VALUE);
    }
    return new String(text);
  }

  /** Reads a list. */
  public <T> List<T> list(int max, Supplier<T> reader) {
    List<T> items = new ArrayList<>();
    for (int left = count(max, HEAP_AN_ITEM); left > 0; left--) {
      items.add(reader.get());
    }
    return List.copyOf(items);
  }

  /** Reads bytes, after their length. */
  public byte[] bytes(int max) {
    byte[] bytes = new byte[count(max, 1)];
    raw(bytes, 0, bytes.length);
    return bytes;
  }

  /** Fills a part of an array. */
  public void raw(byte[] target, int offset, int length) {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, unread().remaining());
      piece.get(target, offset + done, count);
      done += count;
    }
  }

  /** Checks that nothing is left. */
  public void end() {
    require(!piece.hasRemaining() && pieces.get() == null, "more follows its end");
  }

  private ByteBuffer unread() {
    while (!piece.hasRemaining()) {
      ByteBuffer next = pieces.get();
      if (next == null) {
        throw damaged("it is cut short");
      }
      piece = next;
    }
    return piece;
  }
}
