package dev.cloche.spi.wasm;

/** A host that answers every function import for which no host has an {@link Import} method. */
public interface ImportFallback {
  /** Takes and returns raw bits, one element a value. */
  long[] callImport(String module, String name, long[] arguments);
}
