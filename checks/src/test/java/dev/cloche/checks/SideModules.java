package dev.cloche.checks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.dylibso.chicory.wabt.Wat2Wasm;
import java.nio.ByteBuffer;

/** Makes side modules from text. */
public final class SideModules {
  private static final int HEADER_BYTES = 8;

  /** Asks for 64 bytes and 4 table entries. */
  private static final byte[] SECTION = "\0\17\10dylink.0\1\4\100\2\4\0".getBytes(UTF_8);

  private SideModules() {}

  public static byte[] of(String fields) {
    byte[] plain =
        Wat2Wasm.parse(
            """
            (module (import "env" "memory" (memory 0)) (import "env" "__indirect_function_table" (table 0 funcref))
              (import "env" "__memory_base" (global $data i32)) (import "env" "__table_base" (global $table i32)) %s)"""
                .formatted(fields));
    return ByteBuffer.allocate(plain.length + SECTION.length)
        .put(plain, 0, HEADER_BYTES)
        .put(SECTION)
        .put(plain, HEADER_BYTES, plain.length - HEADER_BYTES)
        .array();
  }
}
