package dev.cloche.server.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cloche.BackgroundProcess;
import dev.cloche.Job;
import dev.cloche.Logs;
import dev.cloche.Result;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A workspace's background processes and terminals. */
final class WorkspaceProcessRoutes {
  private static final String ONE = WorkspaceRoutes.ONE + "/processes/{pid}";

  private WorkspaceProcessRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post(WorkspaceRoutes.ONE + "/processes", WorkspaceProcessRoutes::start),
        Route.post(WorkspaceRoutes.ONE + "/terminals", WorkspaceProcessRoutes::openTerminal),
        Route.get(ONE, request -> with(request, process -> request.answer(200, describe(process)))),
        Route.delete(ONE, request -> change(request, BackgroundProcess::stop)),
        Route.get(ONE + "/logs", request -> with(request, process -> follow(request, process))),
        Route.post(ONE + "/input", WorkspaceProcessRoutes::send),
        Route.post(ONE + "/resize", WorkspaceProcessRoutes::resize));
  }

  private static void start(Request request) {
    Fields fields = request.fields(WorkspaceRoutes.COMMAND_FIELDS, "interactive");
    Job job = WorkspaceRoutes.jobOf(request, fields);
    boolean isInteractive = fields.flag("interactive").orElse(false);
    WorkspaceRoutes.with(
        request,
        found -> {
          Workspace workspace = WorkspaceRoutes.placed(found, fields);
          request.answer(
              201,
              describe(isInteractive ? workspace.startInteractive(job) : workspace.start(job)));
        });
  }

  private static void openTerminal(Request request) {
    Fields fields = request.fields(List.of("columns", "rows", "directory"));
    int columns = fields.count("columns").orElse(80);
    int rows = fields.count("rows").orElse(24);
    WorkspaceRoutes.with(
        request,
        workspace ->
            request.answer(
                201,
                describe(WorkspaceRoutes.placed(workspace, fields).openTerminal(columns, rows))));
  }

  private static void send(Request request) {
    Fields fields = request.fields(List.of("data", "close"));
    Optional<byte[]> data = fields.bytes("data");
    boolean closes = fields.flag("close").orElse(false);
    change(
        request,
        process -> {
          data.ifPresent(process::send);
          if (closes) {
            process.closeInput();
          }
        });
  }

  private static void resize(Request request) {
    Fields fields = request.fields(List.of("columns", "rows"));
    change(
        request,
        process ->
            process.resize(fields.count("columns").orElse(0), fields.count("rows").orElse(0)));
  }

  private static void follow(Request request, BackgroundProcess process) {
    Reply reply = EventStream.begin(request.reply);
    Logs logs = process.logs();
    try {
      for (boolean goesOn = true; goesOn; ) {
        var events = new StringBuilder(EventStream.HEARTBEAT);
        goesOn =
            logs.next(
                EventStream.HEARTBEAT_INTERVAL,
                text -> events.append(EventStream.event("stdout", Map.of("text", text))),
                text -> events.append(EventStream.event("stderr", Map.of("text", text))));
        reply.writeAndWait(events.toString().getBytes(UTF_8));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Request.gone();
    }
    Result result = process.result().join();
    reply.end(
        EventStream.event(
                "exit",
                Json.object("status", result.status().toString(), "exitCode", exitCodeOf(result)))
            .getBytes(UTF_8));
  }

  private static void with(Request request, Consumer<BackgroundProcess> work) {
    WorkspaceRoutes.with(
        request,
        workspace ->
            work.accept(
                workspace
                    .findProcess(request.pathParameter("pid"))
                    .orElseThrow(() -> Problem.noSuch("process"))));
  }

  private static void change(Request request, Consumer<BackgroundProcess> change) {
    with(
        request,
        process -> {
          change.accept(process);
          request.reply.status(204).end();
        });
  }

  private static Map<String, @Nullable Object> describe(BackgroundProcess process) {
    Optional<Result> result = process.ending();
    return Json.object(
        "id", process.id(),
        "status", result.map(ended -> ended.status().toString()).orElse("running"),
        "exitCode", result.map(WorkspaceProcessRoutes::exitCodeOf).orElse(null),
        "stdout", process.stdout(),
        "stderr", process.stderr());
  }

  private static @Nullable Integer exitCodeOf(Result result) {
    return result.exitCode().isPresent() ? result.exitCode().getAsInt() : null;
  }
}
