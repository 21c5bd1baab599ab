package dev.cloche.server.internal.http;

import dev.cloche.bindings.JdbcAudit;
import dev.cloche.server.internal.request.Problem;
import java.util.Map;
import java.util.Optional;

/** Where a server is between its start and its end, and so whether it should be sent requests. */
final class Lifecycle {
  private final JdbcAudit audit;
  volatile boolean isWarm;

  /** It says that it is not ready, but serves on while balancers notice. */
  volatile boolean isLeaving;

  /** It refuses new requests. */
  volatile boolean isDraining;

  Lifecycle(JdbcAudit audit) {
    this.audit = audit;
  }

  /** Returns what a ready server says of itself, or throws why it is not ready. */
  Map<String, String> readiness() {
    if (!isWarm || isLeaving) {
      throw new Problem(
          503, isLeaving ? "The server is shutting down." : "The server is warming up.");
    }
    Optional<String> obstacle = audit.obstacle();
    if (obstacle.isPresent()) {
      throw new Problem(503, "The server refuses calls: " + obstacle.get() + ".");
    }
    // Every server has the same database, so taking this one out would help nobody.
    return audit.isDatabaseAway()
        ? Map.of(
            "status",
            "degraded",
            "detail",
            "The database is away. Audit records wait in the spool.")
        : Map.of("status", "ready");
  }
}
