package dev.cloche.wasi.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.spi.wasm.Memory;
import java.nio.charset.CharacterCodingException;

/**
 * A path, and the directory that it starts from.
 *
 * @param confined whether it must stay under that directory, as WASI requires
 */
public record Location(Directory start, String path, boolean confined) {
  /** The longest path, in bytes. */
  public static final int MAX_PATH_BYTES = 4096;

  /** Reads a path from a guest's memory. */
  public static String readPath(Memory memory, int address, int length) {
    if (Integer.toUnsignedLong(length) >= MAX_PATH_BYTES) {
      throw Errno.NAMETOOLONG.failure();
    }
    try {
      return UTF_8.newDecoder().decode(memory.view(address, length)).toString();
    } catch (CharacterCodingException e) {
      throw Errno.ILSEQ.failure();
    }
  }
}
