/** The sandbox, which runs the languages whose modules are beside it. */
@org.jspecify.annotations.NullMarked
module dev.cloche.runtime {
  requires transitive com.fasterxml.jackson.core;
  requires static transitive org.jspecify;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires com.fasterxml.jackson.datatype.jsr310;

  exports dev.cloche;
  // Unstable. Code that is generated at run time links against them, so they cannot be qualified.
  exports dev.cloche.spi;
  exports dev.cloche.spi.wasm;

  uses dev.cloche.spi.Language;
}
