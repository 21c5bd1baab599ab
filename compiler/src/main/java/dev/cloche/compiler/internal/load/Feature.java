package dev.cloche.compiler.internal.load;

import dev.cloche.compiler.spi.InvalidModuleException;

/** WebAssembly features that Cloche refuses by name. */
enum Feature {
  RELAXED_SIMD("relaxed SIMD"),
  THREADS("threads"),

  FUNCTION_REFERENCES("typed function references"),
  GARBAGE_COLLECTION("garbage collection"),

  MULTIPLE_MEMORIES("multiple memories"),
  MEMORY64("memory64"),
  CUSTOM_PAGE_SIZES("custom page sizes"),
  WIDE_ARITHMETIC("wide arithmetic"),
  STACK_SWITCHING("stack switching"),
  COMPONENTS("the component model");

  private final String title;

  Feature(String title) {
    this.title = title;
  }

  InvalidModuleException refusal() {
    return new InvalidModuleException(
        "The module uses " + title + ", which Cloche does not support.");
  }
}
