package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.server.internal.request.Problem;
import dev.cloche.spi.support.Digests;

/**
 * Lets a request with an {@code Idempotency-Key} have its effect once, however often and wherever
 * it arrives.
 */
record Idempotency(Receipts receipts) {
  private static final String HEADER = "Idempotency-Key";

  /** Runs the route, unless the request is a repeat. */
  void handle(Request request, byte[] body, Runnable route) {
    String key = request.head.headers().get(HEADER);
    if (key == null || !request.head.method().equals("POST")) {
      route.run();
      return;
    }
    if (key.isEmpty() || key.length() > 255) {
      throw Problem.in(HEADER, "must have 1 to 255 characters");
    }
    request.blocking(
        () -> {
          // The user is in the query or the body, so another user's request never matches.
          String target =
              request.head.parameters().group()
                  + "?"
                  + request.head.query()
                  + " "
                  + request.wantsEvents();
          var claim =
              new Receipts.Claim(
                  request.caller().tenant().name(),
                  key,
                  Digests.sha256((target + " " + Digests.sha256(body)).getBytes(UTF_8)));
          receipts
              .claim(claim)
              .ifPresentOrElse(
                  earlier -> repeat(request, claim, earlier), () -> runOnce(request, claim, route));
        });
  }

  private void runOnce(Request request, Receipts.Claim claim, Runnable route) {
    request.outliveClient();
    request.reply.record(
        new Recording((status, type, body) -> receipts.settleLater(claim, status, type, body)));
    route.run();
  }

  private static void repeat(Request request, Receipts.Claim claim, Receipts.Receipt earlier) {
    if (!earlier.fingerprint().equals(claim.fingerprint())) {
      throw new Problem(422, "The Idempotency-Key has been used for another request.");
    }
    if (earlier.status() == 0) {
      request.reply.header("Retry-After", "1");
      throw new Problem(
          409,
          "The first request with this Idempotency-Key is still running, or its server has died.");
    }
    byte[] body = earlier.body();
    if (body == null) {
      throw new Problem(
          410,
          "The first request with this Idempotency-Key was answered, with too much to be kept.");
    }
    if (earlier.type() != null) {
      request.reply.type(earlier.type());
    }
    request.reply.status(earlier.status()).header("Idempotent-Replayed", "true").end(body);
  }
}
