/** The system that guests see, for Cloche's other modules. It has no stable API. */
@org.jspecify.annotations.NullMarked
module dev.cloche.wasi {
  requires transitive dev.cloche.runtime;

  exports dev.cloche.wasi.spi;
}
