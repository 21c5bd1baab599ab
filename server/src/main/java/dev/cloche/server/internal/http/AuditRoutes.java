package dev.cloche.server.internal.http;

import dev.cloche.bindings.JdbcAudit;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Problem;
import java.util.List;

/** A caller's own audit records. */
record AuditRoutes(JdbcAudit audit) {
  private static final int MAX_PAGE = 1000;

  List<Route> all() {
    return List.of(Route.get("/v1/audit", this::page), Route.get("/v1/audit/{id}", this::one));
  }

  private void page(Request request) {
    Caller caller = request.caller();
    int limit = (int) request.head.number("limit", 100, MAX_PAGE);
    long before = request.head.number("cursor", Long.MAX_VALUE, Long.MAX_VALUE);
    reading(
        request,
        () -> {
          JdbcAudit.Page page = audit.page(caller.tenant().name(), caller.user(), before, limit);
          String next = page.next().isPresent() ? "\"" + page.next().getAsLong() + "\"" : "null";
          request.answerJson(
              200,
              "{\"records\":["
                  + String.join(",", page.records())
                  + "],\"nextCursor\":"
                  + next
                  + "}");
        });
  }

  private void one(Request request) {
    Caller caller = request.caller();
    reading(
        request,
        () ->
            request.answerJson(
                200,
                audit
                    .find(caller.tenant().name(), caller.user(), request.id())
                    .orElseThrow(() -> Problem.noSuch("record"))));
  }

  private void reading(Request request, Runnable work) {
    if (audit.isDatabaseAway()) {
      throw new Problem(503, "The audit log's database is away. Try again.");
    }
    request.blocking(work);
  }
}
