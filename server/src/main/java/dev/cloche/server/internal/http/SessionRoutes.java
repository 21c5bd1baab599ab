package dev.cloche.server.internal.http;

import dev.cloche.Answer;
import dev.cloche.Job;
import dev.cloche.Session;
import dev.cloche.server.internal.request.Caller;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Keeping;
import dev.cloche.server.internal.request.ToolFields;
import dev.cloche.spi.store.Entry;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Sessions, and their suspended calls. */
final class SessionRoutes {
  private static final String ONE = "/v1/sessions/{id}";

  private SessionRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/sessions", SessionRoutes::open),
        Route.get(
            "/v1/sessions",
            request ->
                Summaries.list(request, "sessions", request.caller().sandbox()::listSessions)),
        Route.get(ONE, SessionRoutes::describe),
        Route.patch(ONE, SessionRoutes::extend),
        Route.post(ONE + "/run", SessionRoutes::run),
        Route.post(ONE + "/resume", SessionRoutes::resume),
        Route.post(ONE + "/fork", SessionRoutes::fork),
        Route.delete(ONE, SessionRoutes::close));
  }

  private static void open(Request request) {
    Fields fields = request.fields(Keeping.LIFETIME_FIELDS, "language", "durable", "metadata");
    request.blockingIf(
        new Keeping(fields, request.caller().tenant()).isDurable(),
        () -> request.answer(201, Map.of("id", request.caller().openSession(fields).id())));
  }

  private static void describe(Request request) {
    with(
        request,
        session -> {
          Map<String, @Nullable Object> members = Summaries.json(session.summary());
          members.put(
              "pending",
              session.pending().stream()
                  .map(
                      call ->
                          Json.object(
                              "id",
                              call.id(),
                              "name",
                              call.name(),
                              "arguments",
                              Summaries.raw(call.arguments())))
                  .toList());
          request.answer(200, members);
        });
  }

  private static void extend(Request request) {
    Fields fields = request.fields(Keeping.LIFETIME_FIELDS);
    with(request, session -> Summaries.extend(request, fields, session::summary, session::extend));
  }

  private static void run(Request request) {
    Fields fields = request.fields(JobFields.NAMES, "tools");
    Caller caller = request.caller();
    with(
        request,
        session -> {
          Job job =
              new ToolFields(fields)
                  .addTo(
                      caller.grant(new JobFields(fields).job(session.language())), caller.tenant());
          request.answerCall(streaming -> session.submit(streaming.apply(job)));
        });
  }

  private static void resume(Request request) {
    Fields fields = request.fields(List.of("answers", "limits"));
    List<Answer> answers = new ToolFields(fields).answers();
    with(
        request,
        session ->
            request.answerCall(
                streaming ->
                    session.submit(
                        answers,
                        job ->
                            streaming.apply(
                                request.caller().grant(new JobFields(fields).applyTo(job))))));
  }

  private static void fork(Request request) {
    request.fields(List.of());
    with(request, session -> request.answer(201, Map.of("id", session.fork().id())));
  }

  private static void close(Request request) {
    with(
        request,
        session -> {
          session.close();
          request.reply.status(204).end();
        });
  }

  private static void with(Request request, Consumer<Session> work) {
    request.blockingIf(
        Entry.isId(request.id()), () -> work.accept(request.caller().session(request.id())));
  }
}
