package dev.cloche.javascript.internal.hot;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dylibso.chicory.wasm.types.OpCode;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.ByteArrayOutputStream;

/** Writes the primitives of WebAssembly's binary format. */
final class WasmBytes {
  /** In the order of their codes, which count down from that of {@code i32}. */
  private static final String TYPES = "IJFD";

  private static final int I32 = 0x7F;
  private static final int NO_TYPE = 0x40;

  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

  static String letterOf(int typeCode) {
    return String.valueOf(TYPES.charAt(I32 - typeCode));
  }

  @CanIgnoreReturnValue
  WasmBytes next(int value) {
    bytes.write(value);
    return this;
  }

  @CanIgnoreReturnValue
  WasmBytes opcode(OpCode opcode) {
    int code = opcode.opcode();
    return code <= 0xFF ? next(code) : next(code >> Byte.SIZE).unsigned(code & 0xFF);
  }

  /** Takes one letter, or none for a block that has no result. */
  @CanIgnoreReturnValue
  WasmBytes type(String letter) {
    return next(letter.isEmpty() ? NO_TYPE : I32 - TYPES.indexOf(letter));
  }

  @CanIgnoreReturnValue
  WasmBytes types(String letters) {
    unsigned(letters.length());
    letters.chars().mapToObj(Character::toString).forEach(this::type);
    return this;
  }

  @CanIgnoreReturnValue
  WasmBytes unsigned(long value) {
    for (; value >= 0x80; value >>>= 7) {
      next((int) value | 0x80);
    }
    return next((int) value);
  }

  @CanIgnoreReturnValue
  WasmBytes signed(long value) {
    for (; value < -0x40 || value >= 0x40; value >>= 7) {
      next((int) value | 0x80);
    }
    return next((int) value & 0x7F);
  }

  @CanIgnoreReturnValue
  WasmBytes all(byte[] source) {
    bytes.writeBytes(source);
    return this;
  }

  @CanIgnoreReturnValue
  WasmBytes name(String name) {
    return unsigned(name.length()).all(name.getBytes(UTF_8));
  }

  /** Writes the length of some bytes, and then them. */
  @CanIgnoreReturnValue
  WasmBytes sized(WasmBytes part) {
    return unsigned(part.size()).all(part.toArray());
  }

  int size() {
    return bytes.size();
  }

  byte[] toArray() {
    return bytes.toByteArray();
  }
}
