package dev.cloche.server.internal.http;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.cloche.Summary;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Keeping;
import dev.cloche.spi.call.Value;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What sessions, prepared programs and workspaces have in common: each is listed, described and
 * extended.
 */
final class Summaries {
  private static final int MAX_PAGE = 1000;

  /** One of the sandbox's lists. */
  interface Listing {
    List<Summary> page(String tenant, @Nullable String user, String after, int limit);
  }

  private Summaries() {}

  static void list(Request request, String name, Listing listing) {
    Caller caller = request.caller();
    int limit = (int) request.head.number("limit", 100, MAX_PAGE);
    String cursor = requireNonNullElse(request.head.queryParameter("cursor"), "");
    request.blocking(
        () -> {
          List<Summary> page = listing.page(caller.tenant().name(), caller.user(), cursor, limit);
          String last = page.size() < limit ? null : page.get(limit - 1).id();
          boolean hasMore =
              last != null
                  && !listing.page(caller.tenant().name(), caller.user(), last, 1).isEmpty();
          request.answer(
              200,
              Json.object(
                  name,
                  page.stream().map(Summaries::json).toList(),
                  "nextCursor",
                  hasMore ? last : null));
        });
  }

  /** A time that is left out stays as it is. */
  static void extend(
      Request request,
      Fields fields,
      Supplier<Summary> summary,
      BiConsumer<Duration, Duration> extension) {
    Summary before = summary.get();
    // A shared workspace is durable too, but has a workspace's ceiling.
    var keeping =
        new Keeping(
            fields, request.caller().tenant(), before.isDurable() && before.language() != null);
    extension.accept(
        keeping.given("idleTimeoutMs").orElse(before.idleTimeout()),
        keeping.given("maxLifetimeMs").orElse(before.maxLifetime()));
    request.answer(200, json(summary.get()));
  }

  static Map<String, @Nullable Object> json(Summary summary) {
    return Json.object(
        "id",
        summary.id(),
        "language",
        summary.language(),
        "durable",
        summary.isDurable(),
        "metadata",
        raw(summary.metadata()),
        "createdAt",
        summary.created().toString(),
        "expiresAt",
        summary.expires().toString(),
        "idleTimeoutMs",
        summary.idleTimeout().toMillis(),
        "maxLifetimeMs",
        summary.maxLifetime().toMillis());
  }

  /** A value as a result would show it, with its bytes tagged. */
  static RawValue raw(Object value) {
    return new RawValue(Value.of(value, Long.MAX_VALUE).json());
  }
}
