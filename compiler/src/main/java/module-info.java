/** Compiles WebAssembly for Cloche's other modules. It has no stable API. */
@org.jspecify.annotations.NullMarked
module dev.cloche.compiler {
  requires transitive dev.cloche.runtime;
  requires com.dylibso.chicory.wasm;
  requires org.objectweb.asm.commons;

  exports dev.cloche.compiler.spi;
}
