package dev.cloche.compiler.internal.load;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;

/** Writes the binary format's primitives. */
final class ByteWriter {
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  @CanIgnoreReturnValue
  ByteWriter next(int value) {
    bytes.write(value);
    return this;
  }

  @CanIgnoreReturnValue
  ByteWriter unsigned(long value) {
    for (; value >= 0x80; value >>>= 7) {
      next((int) value | 0x80);
    }
    return next((int) value);
  }

  @CanIgnoreReturnValue
  ByteWriter all(byte[] source) {
    bytes.writeBytes(source);
    return this;
  }

  /** Writes a length, and that many bytes. */
  @CanIgnoreReturnValue
  ByteWriter slice(byte[] source) {
    return unsigned(source.length).all(source);
  }

  byte[] toBytes() {
    return bytes.toByteArray();
  }
}
