package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import dev.cloche.compiler.spi.InvalidModuleException;
import java.io.ByteArrayInputStream;
import java.util.Map;

/** Turns hostile bytes into a validated module. */
public final class ModuleParser {
  private ModuleParser() {}

  /** Scans alone, and returns roughly the most heap that compiling takes. */
  public static long heapToCompile(byte[] wasm) {
    var scanner = new ModuleScanner();
    scanner.scan(wasm);
    return scanner.heapBytes();
  }

  /** Scans, parses and validates. */
  public static WasmModule parse(byte[] wasm) {
    new ModuleScanner().scan(wasm);
    WasmModule module = decode(wasm);
    new ExtraValidation(module).run();
    return module;
  }

  private static WasmModule decode(byte[] wasm) {
    try {
      // No custom section is decoded: the scanner has not checked their counts.
      return Parser.builder()
          .withCustomParsers(Map.of())
          .build()
          .parse(() -> new ByteArrayInputStream(wasm));
    } catch (RuntimeException | AssertionError e) {
      throw new InvalidModuleException("The module is invalid: " + e.getMessage(), e);
    }
  }
}
