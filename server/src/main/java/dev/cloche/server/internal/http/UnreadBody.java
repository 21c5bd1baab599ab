package dev.cloche.server.internal.http;

import org.eclipse.jetty.io.Content;

/**
 * Drops what is left of a request that has been answered. Many clients send a whole body before
 * they read, and would see a broken pipe in place of their refusal if the connection closed at
 * once.
 */
final class UnreadBody implements Runnable {
  private static final long MAX_BYTES = 64 << 20;

  private final Content.Source source;
  private final Runnable then;
  private long bytes;

  private UnreadBody(Content.Source source, Runnable then) {
    this.source = source;
    this.then = then;
  }

  /** The client gains no time by what it sends. */
  static void drop(Content.Source source, Client client, Runnable then) {
    client.startTurn(client::close);
    new UnreadBody(source, then).run();
  }

  @Override
  public void run() {
    for (Content.Chunk chunk = source.read(); chunk != null; chunk = source.read()) {
      bytes += chunk.remaining();
      chunk.release();
      if (chunk.isLast() || Content.Chunk.isFailure(chunk) || bytes > MAX_BYTES) {
        then.run();
        return;
      }
    }
    source.demand(this);
  }
}
