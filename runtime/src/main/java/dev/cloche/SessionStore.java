package dev.cloche;

/**
 * Where durable sessions and prepared programs are kept. Get one from {@code SessionStores}, in the
 * artifact {@code cloche-host-bindings}. Applications do not implement it.
 */
public interface SessionStore extends AutoCloseable {
  /** Lets go of what it holds open, once no sandbox uses it. What it has stored remains. */
  @Override
  void close();
}
