/** JavaScript and TypeScript. It is open so that the runtime can load its image. */
@SuppressWarnings("requires-automatic") // ICU4J names its module in its manifest.
@org.jspecify.annotations.NullMarked
open module dev.cloche.javascript {
  requires transitive dev.cloche.runtime;
  requires com.dylibso.chicory.wasm;
  requires com.ibm.icu;
  requires dev.cloche.compiler;
  requires dev.cloche.services;
  requires dev.cloche.wasi;

  provides dev.cloche.spi.language.Language with
      dev.cloche.javascript.internal.JavaScript,
      dev.cloche.javascript.internal.TypeScript;
}
