package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.IteratingCallback;

/**
 * A request's answer. It is written a piece at a time, and holds no thread while the client reads.
 */
final class Reply {
  static final String JSON = "application/json";
  static final int PIECE_BYTES = 64 * 1024;

  private final Response response;
  private final Callback done;
  private final Client client;
  private final AtomicBoolean isEnding = new AtomicBoolean();

  Reply(Response response, Callback done, Client client) {
    this.response = response;
    this.done = done;
    this.client = client;
    header("X-Content-Type-Options", "nosniff");
  }

  Reply header(String name, String value) {
    response.getHeaders().put(name, value);
    return this;
  }

  Reply status(int status) {
    response.setStatus(status);
    return this;
  }

  Reply type(String contentType) {
    return header("Content-Type", contentType);
  }

  /** Ends it with no body. */
  void end() {
    end(new byte[0]);
  }

  void end(byte[] body) {
    if (body.length > PIECE_BYTES) {
      header("Content-Length", String.valueOf(body.length));
    }
    end(new ByteArrayInputStream(body));
  }

  /** Ends it with the rest of its body. Only the first ending counts. */
  void end(InputStream rest) {
    if (isEnding.compareAndSet(false, true)) {
      new Copy(rest, true, done).iterate();
    }
  }

  CompletableFuture<Void> write(String text) {
    return write(text.getBytes(UTF_8));
  }

  /** Sends a part of the body. Nothing else may be sent until that is done. */
  CompletableFuture<Void> write(byte[] part) {
    var written = new Callback.Completable();
    new Copy(new ByteArrayInputStream(part), false, written).iterate();
    return written;
  }

  /**
   * The same for a thread that may block. A client that is too slow is disconnected, so this ends.
   */
  void writeAndWait(byte[] part) {
    if (!write(part).handle((written, failure) -> failure == null).join()) {
      throw Request.gone();
    }
  }

  /** Ends it with a problem in one protocol's form or, if it has begun, by breaking it off. */
  void refuse(Problem problem) {
    if (isEnding.get() || response.isCommitted()) {
      if (isEnding.compareAndSet(false, true)) {
        done.failed(problem);
      }
      return;
    }
    int status = problem.status();
    status(status);
    switch (status) {
      case 401 -> header("WWW-Authenticate", "Bearer");
      case 408, 413 -> header("Connection", "close");
      case 429, 503 -> header("Retry-After", "1");
      default -> {}
    }
    if (String.valueOf(response.getRequest().getHttpURI().getPath())
        .startsWith(PistonRoutes.PREFIX)) {
      type(JSON).end(Json.plain(Json.object("message", problem.getMessage())).getBytes(UTF_8));
      return;
    }
    var document =
        Json.object(
            "type",
            "about:blank",
            "title",
            HttpStatus.getMessage(status),
            "status",
            status,
            "detail",
            problem.getMessage());
    if (problem.field() != null) {
      document.put("field", problem.field());
    }
    type("application/problem+json").end(Json.plain(document).getBytes(UTF_8));
  }

  private final class Copy extends IteratingCallback {
    private final InputStream source;
    private final boolean isRest;
    private final Callback whenCopied;
    private int pieceBytes = -1;

    Copy(InputStream source, boolean isRest, Callback whenCopied) {
      this.source = source;
      this.isRest = isRest;
      this.whenCopied = whenCopied;
    }

    @Override
    protected Action process() throws IOException {
      if (pieceBytes >= 0) {
        client.credit(pieceBytes);
        client.endTurn();
        if (pieceBytes < PIECE_BYTES) {
          return Action.SUCCEEDED;
        }
      }
      byte[] piece = source.readNBytes(PIECE_BYTES);
      pieceBytes = piece.length;
      client.startTurn(client::close);
      response.write(isRest && pieceBytes < PIECE_BYTES, ByteBuffer.wrap(piece), this);
      return Action.SCHEDULED;
    }

    @Override
    protected void onCompleteSuccess() {
      whenCopied.succeeded();
    }

    @Override
    protected void onCompleteFailure(Throwable cause) {
      whenCopied.failed(cause);
    }
  }
}
