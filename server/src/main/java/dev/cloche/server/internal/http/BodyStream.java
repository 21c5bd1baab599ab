package dev.cloche.server.internal.http;

import java.io.FilterInputStream;
import java.io.IOException;
import java.util.concurrent.TimeoutException;
import org.eclipse.jetty.io.Content;

/**
 * A request's body, for a thread that may block. The client's clock runs only while it is waited
 * for.
 */
final class BodyStream extends FilterInputStream {
  private final Content.Source source;
  private final Client client;

  BodyStream(Content.Source source, Client client) {
    super(Content.Source.asInputStream(source));
    this.source = source;
    this.client = client;
  }

  @Override
  public int read(byte[] target, int from, int length) {
    client.startTurn(() -> source.fail(new TimeoutException()));
    try {
      int count = in.read(target, from, length);
      client.credit(Math.max(0, count));
      return count;
    } catch (IOException e) {
      throw Body.problemOf(e.getCause() == null ? e : e.getCause());
    } finally {
      client.endTurn();
    }
  }
}
