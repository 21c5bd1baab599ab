/** WebAssembly as a language. It is open so that compiled modules can call their imports. */
@org.jspecify.annotations.NullMarked
open module dev.cloche.wasm {
  requires transitive dev.cloche.runtime;
  requires dev.cloche.compiler;
  requires dev.cloche.wasi;

  provides dev.cloche.spi.language.Language with
      dev.cloche.wasm.internal.Wasm;
}
