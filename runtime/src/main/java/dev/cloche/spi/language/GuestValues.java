package dev.cloche.spi.language;

import dev.cloche.GuestError;
import dev.cloche.Limits;
import dev.cloche.spi.call.ErrorReport;
import dev.cloche.spi.call.Value;
import dev.cloche.spi.wasm.Memory;

/** Copies values out of a guest's memory, checking their length first. */
public final class GuestValues {
  private GuestValues() {}

  /**
   * Reads a value.
   *
   * @throws dev.cloche.spi.support.ValueException if it is malformed
   */
  public static Value read(Memory memory, int address, int length, Limits limits) {
    Value.checkLength(Integer.toUnsignedLong(length), limits);
    return Value.parse(memory.readString(address, length));
  }

  /** Reads an {@link ErrorReport}. */
  public static GuestError readError(Memory memory, int address, int length) {
    return ErrorReport.read(read(memory, address, length, ErrorReport.BOUND));
  }
}
