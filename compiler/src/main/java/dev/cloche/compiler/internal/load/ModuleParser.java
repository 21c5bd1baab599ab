package dev.cloche.compiler.internal.load;

import com.dylibso.chicory.wasm.Parser;
import com.dylibso.chicory.wasm.WasmModule;
import dev.cloche.compiler.spi.InvalidModuleException;
import java.io.ByteArrayInputStream;
import java.util.Map;
import java.util.function.Supplier;

/** Turns hostile bytes into a validated module. */
public final class ModuleParser {
  private ModuleParser() {}

  /** Scans alone, and returns roughly the most heap that compiling takes. */
  public static long heapToCompile(byte[] wasm, ModuleLimit codeLimit) {
    return scan(wasm, codeLimit).heapBytes();
  }

  /** Scans, parses and validates. */
  public static WasmModule parse(byte[] wasm) {
    return parse(wasm, ModuleLimit.CODE_BYTES);
  }

  /** The same, with another limit on its code. */
  public static WasmModule parse(byte[] wasm, ModuleLimit codeLimit) {
    if (scan(wasm, codeLimit).hasLegacyExceptions()) {
      byte[] translated = orRefuse(() -> LegacyExceptions.translate(wasm));
      scan(translated, ModuleLimit.SIDE_CODE_BYTES);
      return validate(translated);
    }
    return validate(wasm);
  }

  private static ModuleScanner scan(byte[] wasm, ModuleLimit codeLimit) {
    var scanner = new ModuleScanner(codeLimit);
    scanner.scan(wasm);
    return scanner;
  }

  private static WasmModule validate(byte[] wasm) {
    // No custom section is decoded: the scanner has not checked their counts.
    WasmModule module =
        orRefuse(
            () ->
                Parser.builder()
                    .withCustomParsers(Map.of())
                    .build()
                    .parse(() -> new ByteArrayInputStream(wasm)));
    new ExtraValidation(module).run();
    return module;
  }

  private static <T> T orRefuse(Supplier<T> parser) {
    try {
      return parser.get();
    } catch (InvalidModuleException e) {
      throw e;
    } catch (RuntimeException | AssertionError e) {
      throw new InvalidModuleException("The module is invalid: " + e.getMessage(), e);
    }
  }
}
