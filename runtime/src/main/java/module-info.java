/** The sandbox, which runs the languages whose modules are beside it. */
@org.jspecify.annotations.NullMarked
module dev.cloche.runtime {
  requires transitive com.fasterxml.jackson.core;
  requires static transitive org.jspecify;
  requires static transitive com.google.errorprone.annotations;
  requires static tools.jackson.databind;
  requires java.management;
  requires com.fasterxml.jackson.databind;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires com.fasterxml.jackson.datatype.jsr310;
  requires org.slf4j;
  // The jar has a copy of it, under another name.
  requires static com.networknt.schema;

  exports dev.cloche;
  // Unstable: for Cloche's other modules, and for the code that they generate at run time.
  exports dev.cloche.spi.call;
  exports dev.cloche.spi.container;
  exports dev.cloche.spi.language;
  exports dev.cloche.spi.store;
  exports dev.cloche.spi.support;
  exports dev.cloche.spi.wasm;

  uses dev.cloche.spi.language.Language;
}
