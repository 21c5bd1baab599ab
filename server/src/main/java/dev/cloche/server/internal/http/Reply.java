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
import org.jspecify.annotations.Nullable;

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
  private volatile @Nullable Recording recording;

  Reply(Response response, Callback done, Client client) {
    this.response = response;
    this.done = done;
    this.client = client;
    header("X-Content-Type-Options", "nosniff");
    if (response.getStatus() == 0) {
      status(HttpStatus.OK_200);
    }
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
  @SuppressWarnings("FutureReturnValueIgnored") // Neither step fails.
  void end(InputStream rest) {
    if (!isEnding.compareAndSet(false, true)) {
      return;
    }
    Recording copy = recording;
    if (copy == null) {
      new Copy(rest, true, done).iterate();
    } else {
      copy.finish(response.getStatus(), response.getHeaders().get("Content-Type"), rest)
          .thenAccept(again -> new Copy(again, true, done).iterate());
    }
  }

  /** From now on it is copied, and goes on to its end even if the client has gone. */
  void record(Recording copy) {
    recording = copy;
  }

  boolean hasBegun() {
    return response.isCommitted();
  }

  CompletableFuture<Void> write(String text) {
    return write(text.getBytes(UTF_8));
  }

  /** Sends a part of the body. Nothing else may be sent until that is done. */
  CompletableFuture<Void> write(byte[] part) {
    var written = new Callback.Completable();
    new Copy(new ByteArrayInputStream(part), false, written).iterate();
    Recording copy = recording;
    if (copy == null) {
      return written;
    }
    copy.add(part);
    return written.exceptionally(failure -> null);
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
        Recording copy = recording;
        if (copy != null) {
          copy.breakOff(response.getStatus());
        }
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
    Refusal refusal =
        Refusal.of(problem, String.valueOf(response.getRequest().getHttpURI().getPath()));
    type(refusal.type()).end(Json.plain(refusal.document()).getBytes(UTF_8));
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
