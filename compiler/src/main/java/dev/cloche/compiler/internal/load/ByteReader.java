package dev.cloche.compiler.internal.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.compiler.spi.InvalidModuleException;
import java.util.Arrays;

/** Reads the binary format's primitives from one range of a module. */
final class ByteReader {
  private final byte[] bytes;
  private final int end;
  private int position;

  ByteReader(byte[] bytes, int from, int end) {
    this.bytes = bytes;
    this.position = from;
    this.end = end;
  }

  int remaining() {
    return end - position;
  }

  int peek() {
    if (position == end) {
      throw malformed("unexpected end");
    }
    return bytes[position] & 0xFF;
  }

  int next() {
    int value = peek();
    position++;
    return value;
  }

  long unsigned() {
    long value = 0;
    for (int shift = 0; shift < 35; shift += 7) {
      int part = next();
      value |= (long) (part & 0x7F) << shift;
      if (part < 0x80) {
        return value;
      }
    }
    throw malformed("integer representation too long");
  }

  void skipInteger() {
    int part;
    do {
      part = next();
    } while (part >= 0x80);
  }

  /** Reads the length of a vector, each of whose elements takes at least a byte. */
  int count() {
    long count = unsigned();
    if (count > remaining()) {
      throw malformed("a count of " + count + " with only " + remaining() + " bytes left");
    }
    return (int) count;
  }

  /** Reads a length, and returns a reader of that many bytes. */
  ByteReader slice() {
    int length = count();
    position += length;
    return new ByteReader(bytes, position - length, position);
  }

  /** A reader that goes on from here by itself. */
  ByteReader copy() {
    return new ByteReader(bytes, position, end);
  }

  /** The bytes from here to where a copy has got to. */
  byte[] until(ByteReader later) {
    return Arrays.copyOfRange(bytes, position, later.position);
  }

  byte[] rest() {
    return Arrays.copyOfRange(bytes, position, end);
  }

  String name() {
    return new String(slice().rest(), UTF_8);
  }

  boolean holds(byte[] expected) {
    return Arrays.equals(bytes, position, end, expected, 0, expected.length);
  }

  void skip(int length) {
    if (length > remaining()) {
      throw malformed("unexpected end");
    }
    position += length;
  }

  InvalidModuleException malformed(String what) {
    return new InvalidModuleException(
        "The module is malformed at byte " + position + ": " + what + ".");
  }
}
