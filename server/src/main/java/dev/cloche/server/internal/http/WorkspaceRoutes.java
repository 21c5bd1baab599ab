package dev.cloche.server.internal.http;

import dev.cloche.BackgroundProcess;
import dev.cloche.Job;
import dev.cloche.Result;
import dev.cloche.Workspace;
import dev.cloche.server.internal.request.Fields;
import dev.cloche.server.internal.request.JobFields;
import dev.cloche.server.internal.request.Json;
import dev.cloche.server.internal.request.Keeping;
import dev.cloche.server.internal.request.Problem;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Workspaces, with their files, processes and ports. */
final class WorkspaceRoutes {
  private static final String ONE = "/v1/workspaces/{id}";
  private static final List<String> COMMAND_FIELDS =
      List.of("command", "language", "code", "input", "stdin", "args", "env", "files", "limits");

  /** The largest file that can be read. Its size is not known before. */
  private static final int READ_HEAP_BYTES = 64 << 20;

  private WorkspaceRoutes() {}

  static List<Route> all() {
    return List.of(
        Route.post("/v1/workspaces", WorkspaceRoutes::open),
        Route.get(
            "/v1/workspaces",
            request ->
                Summaries.list(request, "workspaces", request.caller().sandbox()::listWorkspaces)),
        Route.get(
            ONE, request -> request.answer(200, Summaries.json(workspaceOf(request).summary()))),
        Route.patch(ONE, WorkspaceRoutes::extend),
        Route.delete(ONE, request -> change(request, Workspace::close)),
        Route.post(ONE + "/exec", WorkspaceRoutes::exec),
        Route.get(ONE + "/files", request -> list(request, ".")),
        Route.get(ONE + "/files/", request -> list(request, ".")),
        Route.get(ONE + "/files/<path>", WorkspaceRoutes::read),
        Route.put(ONE + "/files/<path>", WorkspaceRoutes::write),
        Route.delete(
            ONE + "/files/<path>",
            request -> change(request, workspace -> workspace.delete(pathOf(request)))),
        Route.post(ONE + "/processes", WorkspaceRoutes::start),
        Route.get(
            ONE + "/processes/{pid}", request -> request.answer(200, describe(processOf(request)))),
        Route.delete(ONE + "/processes/{pid}", WorkspaceRoutes::stop),
        Route.post(ONE + "/ports", WorkspaceRoutes::expose));
  }

  private static void open(Request request) {
    Fields fields =
        request.fields(Keeping.LIFETIME_FIELDS, "metadata", "containerImage", "environment");
    request.blocking(
        () -> request.answer(201, Map.of("id", request.caller().openWorkspace(fields).id())));
  }

  private static void extend(Request request) {
    Fields fields = request.fields(Keeping.LIFETIME_FIELDS);
    Workspace workspace = workspaceOf(request);
    Summaries.extend(request, fields, workspace::summary, workspace::extend);
  }

  private static void exec(Request request) {
    Job job = jobOf(request);
    request.answerCall(streaming -> workspaceOf(request).submit(streaming.apply(job)));
  }

  private static void read(Request request) {
    String path = pathOf(request);
    if (path.endsWith("/")) {
      list(request, path);
      return;
    }
    Workspace workspace = workspaceOf(request);
    request.hold(READ_HEAP_BYTES);
    request.blocking(
        () -> {
          byte[] contents = workspace.read(path);
          request
              .reply
              .type("application/octet-stream")
              .header("Content-Disposition", "attachment")
              .end(contents);
        });
  }

  private static void list(Request request, String path) {
    Workspace workspace = workspaceOf(request);
    request.blocking(
        () ->
            request.answer(
                200,
                Map.of(
                    "entries",
                    workspace.list(path).stream()
                        .map(
                            entry ->
                                Json.object(
                                    "name",
                                    entry.name(),
                                    "type",
                                    entry.type().toString(),
                                    "sizeBytes",
                                    entry.sizeBytes()))
                        .toList())));
  }

  private static void write(Request request) {
    byte[] contents = request.bytes();
    change(request, workspace -> workspace.write(pathOf(request), contents));
  }

  private static void start(Request request) {
    Job job = jobOf(request);
    request.answer(201, describe(workspaceOf(request).start(job)));
  }

  private static void stop(Request request) {
    BackgroundProcess process = processOf(request);
    change(request, workspace -> process.stop());
  }

  private static void expose(Request request) {
    Fields fields = request.fields(List.of("port"));
    long port =
        fields
            .whole("port")
            .filter(number -> number >= 1 && number <= 65_535)
            .orElseThrow(() -> fields.fault("port", "must be from 1 to 65535"));
    Workspace workspace = workspaceOf(request);
    request.blocking(
        () ->
            request.answer(
                201, Json.object("port", port, "url", workspace.expose((int) port).toString())));
  }

  private static void change(Request request, Consumer<Workspace> change) {
    Workspace workspace = workspaceOf(request);
    request.blocking(
        () -> {
          change.accept(workspace);
          request.reply.status(204).end();
        });
  }

  private static Map<String, @Nullable Object> describe(BackgroundProcess process) {
    Result result = process.ending().orElse(null);
    Integer exitCode =
        result == null || result.exitCode().isEmpty() ? null : result.exitCode().getAsInt();
    return Json.object(
        "id",
        process.id(),
        "status",
        result == null ? "running" : result.status().toString(),
        "exitCode",
        exitCode,
        "stdout",
        process.stdout(),
        "stderr",
        process.stderr());
  }

  private static Job jobOf(Request request) {
    Fields fields = request.fields(COMMAND_FIELDS);
    Optional<String> command = fields.text("command");
    if (command.isPresent() == fields.any("code").isPresent()) {
      throw fields.fault("command", "or else code is required, and not both");
    }
    if (command.isPresent() && fields.any("language").isPresent()) {
      throw fields.fault("language", "goes with code; a command is always a shell script");
    }
    var job = new JobFields(fields);
    return request
        .caller()
        .grant(command.isPresent() ? job.applyTo(Job.shell(command.get())) : job.job("shell"));
  }

  private static Workspace workspaceOf(Request request) {
    return request.caller().workspace(request.id());
  }

  private static BackgroundProcess processOf(Request request) {
    return workspaceOf(request)
        .findProcess(request.pathParameter("pid"))
        .orElseThrow(() -> Problem.noSuch("process"));
  }

  private static String pathOf(Request request) {
    return request.pathParameter("path");
  }
}
