package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.Result;
import dev.cloche.RowResult;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;

/** A batch's result with {@code rows} as its first field, written as they come. */
final class BatchAnswer {
  private final Request request;
  private final StringBuilder unsent = new StringBuilder("{\"rows\":[");

  BatchAnswer(Request request) {
    this.request = request;
    request.reply.type(Reply.JSON);
  }

  /** Blocks while the client is behind, which holds the batch back too. */
  void add(RowResult row) {
    unsent.append(row.index() == 0 ? "" : ",").append(row.toJson());
    if (unsent.length() >= Reply.PIECE_BYTES / 2) {
      request.reply.writeAndWait(unsent.toString().getBytes(UTF_8));
      unsent.setLength(0);
    }
  }

  void end(Result result) {
    request.holdOutcome(result.heapBytes());
    InputStream fields = result.openJson();
    try {
      fields.skipNBytes("{".length());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    request.reply.end(
        new SequenceInputStream(new ByteArrayInputStream((unsent + "],").getBytes(UTF_8)), fields));
  }
}
