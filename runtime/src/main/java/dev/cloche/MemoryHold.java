package dev.cloche;

/** A part of a sandbox's memory budget, which counts against a tenant until it is closed. */
@FunctionalInterface
public interface MemoryHold extends AutoCloseable {
  /** Gives the memory back. Closing it again does nothing. */
  @Override
  void close();
}
