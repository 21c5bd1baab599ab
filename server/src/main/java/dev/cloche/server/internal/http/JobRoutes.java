package dev.cloche.server.internal.http;

import dev.cloche.Declarations;
import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.Sandbox;
import dev.cloche.server.internal.config.Tenant;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Jobs that stand alone, and what a caller needs to know to write one. */
final class JobRoutes {
  private JobRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/run", JobRoutes::run),
        Route.post("/v1/check", JobRoutes::check),
        Route.get("/v1/bindings", JobRoutes::bindings),
        Route.get("/v1/tenant", JobRoutes::tenant));
  }

  private static void run(Request request) {
    Job job = new JobFields(request.fields(JobFields.NAMES)).job();
    request.answerCall(
        streaming ->
            request.caller().sandbox().submit(streaming.apply(request.caller().grant(job))));
  }

  private static void check(Request request) {
    Job job = new JobFields(request.fields(JobFields.NAMES)).job();
    Caller caller = request.caller();
    request.blockingOnCall(
        () ->
            request.answer(
                200,
                Json.object(
                    "error",
                    caller
                        .sandbox()
                        .check(caller.grant(job))
                        .map(JobRoutes::describe)
                        .orElse(null))));
  }

  private static Map<String, @Nullable Object> describe(GuestError error) {
    return Json.object("name", error.name(), "message", error.message(), "line", error.line());
  }

  private static void bindings(Request request) {
    Declarations declarations = request.caller().declarations();
    request.answer(
        200, Json.object("typescript", declarations.typescript(), "python", declarations.python()));
  }

  private static void tenant(Request request) {
    Sandbox sandbox = request.caller().sandbox();
    Tenant tenant = request.caller().tenant();
    request.answer(
        200,
        Json.object(
            "name",
            tenant.name(),
            "limits",
            JobFields.jsonOf(sandbox.defaultLimits(tenant.name())),
            "libraries",
            Json.object(
                "javascript",
                sandbox.libraries(tenant.name(), "javascript"),
                "python",
                sandbox.libraries(tenant.name(), "python")),
            "bindings",
            tenant.bindings().keySet().stream().sorted().toList(),
            "maxLifetimeMs",
            tenant.maxLifetime(tenant.isDurableByDefault()).toMillis(),
            "maxContainers",
            tenant.quotas().maxContainers()));
  }
}
