/** Python. It is open so that the runtime can load its image, and native modules can call it. */
@org.jspecify.annotations.NullMarked
open module dev.cloche.python {
  requires transitive dev.cloche.runtime;
  requires dev.cloche.compiler;
  requires dev.cloche.services;
  requires dev.cloche.wasi;

  provides dev.cloche.spi.language.Language with
      dev.cloche.python.internal.Python;
}
