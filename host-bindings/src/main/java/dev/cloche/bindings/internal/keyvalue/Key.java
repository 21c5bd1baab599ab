package dev.cloche.bindings.internal.keyvalue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.RefusalException;
import java.util.Arrays;
import java.util.Comparator;

/** A key in UTF-8, so that no database's collation or wildcard has a say in what it matches. */
final class Key {
  static final Comparator<Key> ORDER = (a, b) -> Arrays.compareUnsigned(a.bytes, b.bytes);

  private static final int MAX_BYTES = 512;

  final byte[] bytes;

  private Key(byte[] bytes) {
    this.bytes = bytes;
  }

  static Key of(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    if (bytes.length > MAX_BYTES) {
      throw new RefusalException("A key may be at most " + MAX_BYTES + " bytes in UTF-8.");
    }
    if (!UTF_8.newEncoder().canEncode(text)) {
      throw new RefusalException("A key may not hold half of a surrogate pair.");
    }
    return new Key(bytes);
  }

  /** A bound just above every key that starts with this one: UTF-8 never has the byte 0xFF. */
  Key endOfPrefix() {
    byte[] end = Arrays.copyOf(bytes, bytes.length + 1);
    end[bytes.length] = (byte) 0xFF;
    return new Key(end);
  }

  String text() {
    return new String(bytes, UTF_8);
  }
}
