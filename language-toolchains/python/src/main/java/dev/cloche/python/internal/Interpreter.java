package dev.cloche.python.internal;

import dev.cloche.spi.support.Records;
import dev.cloche.spi.support.Resources;
import dev.cloche.spi.wasm.BundledImage;
import dev.cloche.spi.wasm.MainSymbols;
import org.jspecify.annotations.Nullable;

/** CPython as the build compiled it. Each part is read from the jar when it is first needed. */
final class Interpreter {
  static final String SYMBOLS = "symbols.json";
  static final BundledImage IMAGE =
      new BundledImage(Interpreter.class, StandardLibrary.RESOURCES + "prelude.image");

  private static @Nullable MainSymbols symbols;

  private Interpreter() {}

  /** What it offers to native modules. */
  static synchronized MainSymbols symbols() {
    if (symbols == null) {
      symbols =
          Records.fromJson(
              Resources.bytes(Interpreter.class, StandardLibrary.RESOURCES + SYMBOLS),
              MainSymbols.class);
    }
    return symbols;
  }

  /** The loader of its classes. */
  static ClassLoader classes() {
    return Interpreter.class.getClassLoader();
  }
}
