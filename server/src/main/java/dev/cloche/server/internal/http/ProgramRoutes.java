package dev.cloche.server.internal.http;

import dev.cloche.PreparedProgram;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Keeping;
import dev.cloche.spi.store.Entry;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Prepared programs. */
final class ProgramRoutes {
  private static final String ONE = "/v1/programs/{id}";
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

  private ProgramRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/programs", ProgramRoutes::prepare),
        Route.get(
            "/v1/programs",
            request ->
                Summaries.list(request, "programs", request.caller().sandbox()::listPrograms)),
        Route.get(
            ONE,
            request ->
                with(request, program -> request.answer(200, Summaries.json(program.summary())))),
        Route.patch(ONE, ProgramRoutes::extend),
        Route.post(ONE + "/call", ProgramRoutes::call),
        Route.delete(ONE, ProgramRoutes::close));
  }

  private static void prepare(Request request) {
    Fields fields =
        request.fields(JobFields.NAMES, "idleTimeoutMs", "maxLifetimeMs", "durable", "metadata");
    request.blockingOnCall(
        () -> request.answer(201, Map.of("id", request.caller().prepare(fields).id())));
  }

  private static void extend(Request request) {
    Fields fields = request.fields(Keeping.LIFETIME_FIELDS);
    with(request, program -> Summaries.extend(request, fields, program::summary, program::extend));
  }

  private static void call(Request request) {
    Fields fields = request.fields(CALL_FIELDS);
    with(request, program -> call(request, fields, program.with(new JobFields(fields)::applyTo)));
  }

  private static void call(Request request, Fields fields, PreparedProgram program) {
    String function = fields.text("function").orElse("default");
    // Some generated clients send an empty list for each that is not set.
    Optional<List<?>> rows =
        fields.list("rows").filter(given -> !given.isEmpty() || fields.any("arguments").isEmpty());
    if (rows.isEmpty()) {
      Object[] arguments = fields.list("arguments").orElse(List.of()).toArray();
      request.answerResult(program.submit(function, arguments));
    } else if (!fields.list("arguments").orElse(List.of()).isEmpty()) {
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

  private static void close(Request request) {
    request.blockingIf(
        Entry.isId(request.id()),
        () -> {
          request.caller().closeProgram(request.id());
          request.reply.status(204).end();
        });
  }

  private static void with(Request request, Consumer<PreparedProgram> work) {
    request.blockingIf(
        Entry.isId(request.id()), () -> work.accept(request.caller().program(request.id())));
  }
}
