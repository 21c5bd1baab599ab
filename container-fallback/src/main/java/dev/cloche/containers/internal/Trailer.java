package dev.cloche.containers.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.OptionalInt;
import java.util.UUID;

/**
 * What a command prints last on each of its streams, with its exit code. An engine's own word comes
 * late or never if the command has left children, and does not tell an end from a cut connection. A
 * guest can forge it, as it can any exit code.
 */
final class Trailer {
  /** It is in no UTF-8, and nowhere else in the mark. */
  private static final byte FIRST = (byte) 0xFF;

  private static final int CODE_DIGITS = 3;

  private final String name = UUID.randomUUID().toString();
  private final byte[] mark = ((char) (FIRST & 0xFF) + name).getBytes(ISO_8859_1);

  /** The shell's commands that print it. */
  String printing() {
    return "printf '\\377%1$s%%03d' $?; printf '\\377%1$s000' >&2".formatted(name);
  }

  Finder finder() {
    return new Finder();
  }

  /** Takes it out of one stream. */
  final class Finder {
    private final byte[] held = new byte[mark.length + CODE_DIGITS];
    private int heldCount;
    private OptionalInt code = OptionalInt.empty();

    OptionalInt code() {
      return code;
    }

    /** Returns what is surely output. What may be the trailer's start is held back. */
    ByteBuffer filter(ByteBuffer piece) {
      var output = ByteBuffer.allocate(heldCount + piece.remaining());
      while (piece.hasRemaining()) {
        byte next = piece.get();
        if (heldCount > 0 && !fits(next)) {
          output.put(rest());
        }
        if (code.isEmpty() && fits(next)) {
          hold(next);
        } else {
          output.put(next);
        }
      }
      return output.flip();
    }

    /** Gives up what is held back. */
    ByteBuffer rest() {
      var rest = ByteBuffer.wrap(Arrays.copyOf(held, heldCount));
      heldCount = 0;
      return rest;
    }

    private boolean fits(byte next) {
      return heldCount < mark.length ? next == mark[heldCount] : next >= '0' && next <= '9';
    }

    private void hold(byte next) {
      held[heldCount++] = next;
      if (heldCount == held.length) {
        code =
            OptionalInt.of(
                Integer.parseInt(new String(held, mark.length, CODE_DIGITS, ISO_8859_1)));
        heldCount = 0;
      }
    }
  }
}
