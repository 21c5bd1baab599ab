package dev.cloche.server.internal.http;

import dev.cloche.Declarations;
import dev.cloche.GuestError;
import dev.cloche.Job;
import dev.cloche.PreparedProgram;
import dev.cloche.Session;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Jobs, sessions and prepared programs. */
final class JobRoutes {
  private static final List<String> CALL_FIELDS =
      List.of(
          "function",
          "arguments",
          "rows",
          "rowComputeMs",
          "stdin",
          "args",
          "env",
          "files",
          "limits",
          "seed");

  private JobRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/run", JobRoutes::run),
        Route.post("/v1/check", JobRoutes::check),
        Route.get("/v1/bindings", JobRoutes::bindings),
        Route.post("/v1/sessions", JobRoutes::openSession),
        Route.post("/v1/sessions/{id}/run", JobRoutes::runInSession),
        Route.post("/v1/sessions/{id}/fork", JobRoutes::fork),
        Route.delete("/v1/sessions/{id}", JobRoutes::closeSession),
        Route.post("/v1/programs", JobRoutes::prepare),
        Route.post("/v1/programs/{id}/call", JobRoutes::call),
        Route.delete("/v1/programs/{id}", JobRoutes::closeProgram));
  }

  private static void run(Request request) {
    Job job = new JobFields(request.fields(JobFields.NAMES)).job();
    request.answerCall(request.caller().grant(job), request.caller().sandbox()::submit);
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

  private static void openSession(Request request) {
    Fields fields = request.fields(Caller.LIFETIME_FIELDS, "language");
    request.answer(201, Map.of("id", request.caller().openSession(fields).id()));
  }

  private static void runInSession(Request request) {
    var fields = new JobFields(request.fields(JobFields.NAMES));
    Session session = request.caller().session(request.id());
    request.answerCall(request.caller().grant(fields.job(session.language())), session::submit);
  }

  private static void fork(Request request) {
    request.fields(List.of());
    request.answer(201, Map.of("id", request.caller().session(request.id()).fork().id()));
  }

  private static void closeSession(Request request) {
    request.caller().session(request.id()).close();
    request.reply.status(204).end();
  }

  private static void prepare(Request request) {
    Fields fields = request.fields(JobFields.NAMES, "idleTimeoutMs");
    request.blockingOnCall(
        () -> request.answer(201, Map.of("id", request.caller().prepare(fields).id())));
  }

  private static void call(Request request) {
    Fields fields = request.fields(CALL_FIELDS);
    PreparedProgram program =
        request.caller().program(request.id()).with(new JobFields(fields)::applyTo);
    String function = fields.text("function").orElse("default");
    Optional<List<?>> rows = fields.list("rows");
    if (rows.isEmpty()) {
      Object[] arguments = fields.list("arguments").orElse(List.of()).toArray();
      request.answerResult(program.submit(function, arguments));
    } else if (fields.any("arguments").isPresent()) {
      throw fields.fault("rows", "and arguments cannot both be given");
    } else {
      var answer = new BatchAnswer(request);
      Stream<?> source = rows.get().stream();
      Duration computeOfRow = fields.millis("rowComputeMs").orElse(null);
      if (computeOfRow != null && computeOfRow.toMillis() < 1) {
        throw fields.fault("rowComputeMs", "must be positive");
      }
      request.blockingOnCall(
          () ->
              answer.end(
                  computeOfRow == null
                      ? program.batch(function, source, answer::add)
                      : program.batch(function, source, computeOfRow, answer::add)));
    }
  }

  private static void closeProgram(Request request) {
    request.caller().program(request.id()).close();
    request.reply.status(204).end();
  }
}
